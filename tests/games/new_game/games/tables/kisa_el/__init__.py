"""All that shows Kısa El."""
