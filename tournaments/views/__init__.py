"""The pages. Each is thin, and calls the plain functions of the package above."""
