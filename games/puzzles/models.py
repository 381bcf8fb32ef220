from typing import Any

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User, game_choices
from games.rules import GAMES


class Puzzle(models.Model):
    """It names no person and no match."""

    game = models.CharField(max_length=16, choices=game_choices)
    # The rules' state. It holds hidden cards: only the view of the seat on turn may be shown.
    position = models.TextField()
    # Of the position, so that deals which many have played give a puzzle once.
    digest = models.CharField(max_length=64, unique=True)
    # An `Advice`, and what each other move on offer costs, by its JSON.
    best = models.JSONField()
    costs = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["game", "id"], name="puzzles_of_game")]

    def __str__(self) -> str:
        return f"puzzle {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("puzzles:puzzle", args=[self.game, self.pk])

    @property
    def state(self) -> Any:
        return msgspec.json.decode(self.position, type=GAMES[self.game].state_type)


class Attempt(models.Model):
    """A person's first answer."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    user = models.ForeignKey(User, models.CASCADE, related_name="attempts", db_index=False)
    solved = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt")]

    def __str__(self) -> str:
        return f"attempt at {self.puzzle_id}"


class Supply(models.Model):
    """How many more puzzles of a game are wanted, and the last match that was looked through."""

    game = models.CharField(max_length=16, choices=game_choices, primary_key=True)
    wanted = models.PositiveSmallIntegerField(default=0)
    after = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"supply of {self.game} puzzles"
