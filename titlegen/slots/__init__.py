"""Systems that write a title from a page's attributes."""
