"""People: accounts, guests, their points and their sanctions."""
