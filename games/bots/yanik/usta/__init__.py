"""The strongest level and its compiled search. Importing any module here loads Numba."""
