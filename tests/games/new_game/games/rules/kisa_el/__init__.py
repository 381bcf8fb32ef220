"""Kısa El, a game for the tests: three seats, four cards each, and the fewest tricks win.

Each seat buries a card unseen. The dealer's other cards then lie open, and the seat after the
dealer chooses them. Any card may be played, and the latest in the pack's order takes the trick.
"""
