"""All that shows İhaleli Batak."""
