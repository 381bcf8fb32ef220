"""The operator's notice: it shows on every page, and no new match starts while it stands."""
