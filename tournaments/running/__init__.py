"""All that changes a tournament: entries, draws, tables, results, and its organiser's acts."""
