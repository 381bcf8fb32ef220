"""Sample accounts, matches, a tournament and an open case, made by the site's own functions."""

from random import Random

from kagitoyna.demo import matches, people
from kagitoyna.demo.people import Passwords


def fill() -> Passwords:
    """Needs a pace of 0, or it waits for every pause that is made for the eye."""
    passwords, rng = people.new_passwords(), Random()
    admin = people.create_staff(passwords)
    players = people.create_players(passwords)
    matches.play_yanik(players[4:], rng)
    matches.play_tournament(admin, players, rng)
    matches.play_disputed_batak(players[:4], rng)
    return passwords
