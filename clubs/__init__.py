"""Clubs: their members, their own table, their events and their seasons."""
