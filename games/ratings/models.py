from django.db import models
from django.db.models import Q

from accounts.models import User, game_choices
from games.matches.models import Match
from games.ratings import skill
from games.ratings.skill import Skill
from kagitoyna.core.append_only import AppendOnly


class Rating(models.Model):
    """Where a person's `Change` rows have led in one game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings")
    game = models.CharField(max_length=16, choices=game_choices)
    mean = models.FloatField(default=skill.START)
    doubt = models.FloatField(default=skill.START_DOUBT)
    matches = models.PositiveIntegerField(default=0)
    opponents = models.PositiveIntegerField(default=0)
    # On the leaderboard: it has settled, and the account is not deleted.
    ranked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating")]
        indexes = [
            models.Index(fields=["game", "-mean", "user"], condition=Q(ranked=True), name="rated")
        ]

    def __str__(self) -> str:
        return f"{self.value}\N{DEGREE SIGN}{'' if self.is_settled else '?'}"

    @property
    def value(self) -> int:
        return round(self.mean)

    @property
    def skill(self) -> Skill:
        return Skill(self.mean, self.doubt)

    @property
    def is_settled(self) -> bool:
        return skill.is_settled(self.skill, self.opponents)


class Rivalry(models.Model):
    """What a rating has won from one opponent, less what it has lost to them."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="rivalries", db_index=False)
    opponent = models.ForeignKey(User, models.PROTECT, related_name="+")
    held = models.FloatField(default=0)
    meetings = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "opponent"], name="one_rivalry")]

    def __str__(self) -> str:
        return f"{self.held:+.1f} from account {self.opponent_id}"


class Step(AppendOnly):
    """A match's effect on the ratings, or a correction of it. The ids are the order of effect."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="rating_steps")
    revision = models.PositiveIntegerField()
    # The seats that had walked out, and were not excused.
    walked_out = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"rating step {self.pk}"


class Change(AppendOnly):
    step = models.ForeignKey(Step, models.PROTECT, related_name="changes")
    rating = models.ForeignKey(Rating, models.PROTECT, related_name="changes", db_index=False)
    # Before the step: the skill, and by opponent what was held. A ruling is rated from the same.
    before = models.JSONField()
    held = models.JSONField()
    mean = models.FloatField()
    doubt = models.FloatField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["rating", "-step"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.gain:+.1f}"

    @property
    def gain(self) -> float:
        return float(self.mean - self.before[0])
