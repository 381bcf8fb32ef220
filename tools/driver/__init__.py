"""A throw-away site and a browser that plays on it, for the browser tests and tools/table."""
