"""Cases outside a match: about a person's name, or the text of a tournament or a club."""
