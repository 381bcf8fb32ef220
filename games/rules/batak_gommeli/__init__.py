"""Gömmeli Batak (G1 to G4)."""
