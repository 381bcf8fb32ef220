"""Seating, scoring and standings, as plain functions with no database."""
