"""The site's own tournaments: as one of a series starts, or is cancelled, the next is made."""

import logging
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from kagitoyna.core.errors import Refused
from tournaments.models import Series, Tournament
from tournaments.running import creation

logger = logging.getLogger(__name__)


def due(now: datetime) -> QuerySet[Series]:
    gone = Q(latest=None) | Q(made_until__lte=now) | Q(latest__phase__in=Tournament.OVER)
    return Series.objects.filter(gone, active=True)


@transaction.atomic
def make_next(series_id: int, now: datetime) -> None:
    """Starts that passed while the site was down are not made up for."""
    series = Series.objects.select_for_update(no_key=True).filter(pk=series_id).first()
    if series is None or not due(now).filter(pk=series_id).exists():
        return
    after = max(now, series.made_until or now)
    periods = max((after - series.first_at) // series.period + 1, 0)
    start = series.first_at + periods * series.period
    try:
        if not (series.organiser.is_active and series.organiser.is_staff):
            raise Refused("its organiser is no longer staff")
        series.latest = creation.create(series.organiser, starts_at=start, **series.settings())
        series.made_until = start
    except (Refused, ValidationError) as error:
        logger.warning("The repeating tournament %s has stopped: %s", series.pk, error)
        series.active = False
    series.save()
