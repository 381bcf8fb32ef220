"""Django's sessions in the database, read more cheaply. Every page and socket begins with this."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from kagitoyna.core.queries import written_once


@written_once
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


# Stored sessions are signed with the name of this class.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _unexpired(self.session_key, timezone.now())
        return self.decode(found[0].session_data) if found else super().load()
