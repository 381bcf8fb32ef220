"""Whether two people played from one network, without keeping anybody's address."""

import ipaddress
from datetime import timedelta

from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.disputes.models import NetworkTrace
from games.matches.models import Seat
from kagitoyna.core import steps

KEPT_DAYS = 30
# A household has one IPv4 address, or one IPv6 prefix of this length.
IPV6_PREFIX = 64

_REMEMBER = (
    f'INSERT INTO {NetworkTrace._meta.db_table} (seat_id, digest, "at")'
    f" SELECT id, %s, %s FROM {Seat._meta.db_table} WHERE match_id = %s AND user_id = %s"
    " ON CONFLICT DO NOTHING"
)


def remember(match_id: int, user_id: int, address: str) -> None:
    if digest := digest_of(address):
        # One statement, since a thousand sockets may open within seconds.
        with connection.cursor() as cursor:
            now = connection.ops.adapt_datetimefield_value(timezone.now())
            cursor.execute(_REMEMBER, [digest, now, match_id, user_id])


def digest_of(address: str) -> str | None:
    try:
        host = ipaddress.ip_address(address)
    except ValueError:
        return None
    network = str(host)
    if isinstance(host, ipaddress.IPv6Address):
        network = str(host.ipv4_mapped or ipaddress.IPv6Network((int(host), IPV6_PREFIX), False))
    return salted_hmac("disputes.network", network, algorithm="sha256").hexdigest()[:32]


def forget_old() -> None:
    old = NetworkTrace.objects.filter(at__lt=timezone.now() - timedelta(days=KEPT_DAYS))
    steps.take(steps.deleting(old), steps.SECONDS_A_TASK)
