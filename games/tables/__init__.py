"""All that shows one game, in a Django app for each. Shared code loads it by the catalogue."""
