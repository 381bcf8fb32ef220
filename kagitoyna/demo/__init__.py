"""Sample accounts, matches, a tournament, a club and a case, made by the site's own functions."""

from random import Random

from games import catalogue
from kagitoyna.demo import club, matches, people
from kagitoyna.demo.people import Passwords


def fill() -> Passwords:
    """Needs a pace of 0, or it waits for every pause that is made for the eye."""
    passwords, rng = people.new_passwords(), Random()
    admin = people.create_staff(passwords)
    players = people.create_players(passwords)
    first, *others = catalogue.NAMES
    for game in others:
        matches.play_plain(game, players[len(players) // 2 :], rng)
    matches.play_tournament(first, admin, players, rng)
    matches.play_disputed(first, players, rng)
    club.fill(first, players, rng)
    return passwords
