"""İhaleli Batak (B1 to B10), whose auction, tricks and match its relatives build on."""
