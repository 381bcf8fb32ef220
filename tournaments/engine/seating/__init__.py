"""Who sits with whom, as plain functions with no database.

An entrant is a positive number. A table is a list of its entrants, at most one for each side.
"""
