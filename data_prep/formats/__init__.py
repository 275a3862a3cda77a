"""File formats. A reader turns a `Source` into JSON values or a `Table`; a `Layout` turns a table into records."""
