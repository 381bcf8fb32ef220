"""The pages. Each is thin, and calls the plain functions of `running` and `reporting`."""
