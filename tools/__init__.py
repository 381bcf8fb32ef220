"""Programs for those who work on the site. They are not in the wheel."""
