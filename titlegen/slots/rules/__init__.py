"""`rules`: titles from a grammar, with no model."""
