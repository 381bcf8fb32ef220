"""All that shows Yanık."""
