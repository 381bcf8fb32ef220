"""İhaleli Batak (B1 to B9)."""
