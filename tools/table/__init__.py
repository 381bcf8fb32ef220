"""The table's screenshots and figures, from a throw-away site driven as the browser tests do."""
