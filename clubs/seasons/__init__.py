"""A club's events, added up."""
