from django.db import models
from django.utils import timezone

from accounts.models import User


class Renaming(models.Model):
    """A new name that has still to reach a person's matches with ids below `before`."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=150)
    guest = models.BooleanField()
    before = models.BigIntegerField()
    moved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"renaming of account {self.user_id}"
