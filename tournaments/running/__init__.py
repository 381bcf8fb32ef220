"""All that changes a tournament: entries, draws, tables, and what its organiser does."""
