"""Old pads go. A managed one stays until its app deletes it."""

import math
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.scorepads.models import Pad
from kagitoyna.core import steps

KEPT = timedelta(days=180)
KEPT_UNUSED = timedelta(days=14)


def remove_old_pads(seconds: float = math.inf) -> bool:
    """Returns whether there are more."""
    now = timezone.now()
    old = Q(changed_at__lt=now - KEPT) | Q(changed_at__lt=now - KEPT_UNUSED, version=0)
    return steps.take(steps.deleting(Pad.objects.filter(old, managed=False)), seconds)
