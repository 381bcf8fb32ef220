from django.db import models
from django.db.models import Q

from games.matches.models import Seat


class Review(models.Model):
    """The coach's work on one seat's decisions. `judged` is also where the job goes on from."""

    class State(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    state = models.CharField(max_length=8, choices=State, default=State.WORKING)
    decisions = models.PositiveIntegerField()
    judged = models.PositiveIntegerField(default=0)
    findings = models.JSONField(default=list)
    # Of the decisions, those in which the rules allowed more than one move. None until done.
    choices = models.PositiveIntegerField(null=True)
    accuracy = models.FloatField(null=True)
    # If the job has not moved by then, its wake-up was lost.
    due_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(state="working"), name="review_working"),
            models.Index(
                fields=["id"], condition=Q(state="done", choices=None), name="review_unmeasured"
            ),
        ]

    def __str__(self) -> str:
        return f"review of {self.seat}"
