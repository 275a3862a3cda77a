"""The experiments of the thesis's chapter 5, on any data set. `chapter.write_chapter` runs them all."""
