"""Systems that write one title from several sellers' listings."""
