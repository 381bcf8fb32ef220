"""When things are due at a table, and which time was the site's fault."""
