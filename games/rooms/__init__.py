"""The ways to a table: quick play, the lobby, rooms, and the chat there."""
