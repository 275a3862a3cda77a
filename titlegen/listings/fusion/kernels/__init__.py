"""The loops over a set's characters, forms and pairs of forms, which numba compiles."""
