"""Cases outside a match: about a person's name, or a tournament's text and its organiser."""
