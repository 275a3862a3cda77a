"""The GRU cell: its formulas, and loops that apply them quickly on a CPU."""
