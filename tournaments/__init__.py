"""Tournaments, from sign-up to podium.

`engine` seats and scores, with no database. `reporting` reads the rows into standings, and
`running` changes them, always through `store`. `views` and `rehearsal` drive those two.
"""
