"""The GRU cell: its formulas, and loops that apply them to rows, in torch or compiled for a CPU."""
