"""The pages of a tournament with real cards. docs/secretary.md goes through them."""
