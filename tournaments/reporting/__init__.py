"""All that is read from a tournament: standings, lists and exports."""
