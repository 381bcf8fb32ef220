"""One compiled search for the three games. Importing any module here loads Numba."""
