"""The compiled half of `usta`. Importing any module here loads Numba."""
