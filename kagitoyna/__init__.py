"""The site: its settings, routes and ways of running."""
