"""Wrong passwords. They are counted in the database, so the limit holds while Redis is down."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import names
from accounts.models import Guess, User

COUNTED_FOR = timedelta(minutes=5)
MOST_FOR_AN_ACCOUNT = 8
# A club behind one router, and each member mistypes twice.
MOST_FROM_AN_ADDRESS = 600


class TooManyGuesses(Exception):
    pass


def counted(login: str, address: str, check_password: Callable[[], User | None]) -> User | None:
    """An account has one count, by whichever name or e-mail address it is asked for."""
    account = User.objects.for_login(login)
    target, source = _digest(account.pk if account else f":{names.fold(login)}"), _digest(address)
    recent = Guess.objects.filter(at__gt=timezone.now() - COUNTED_FOR)
    if recent.filter(source=source).count() >= MOST_FROM_AN_ADDRESS:
        raise TooManyGuesses
    # Held against the account from the start, so that guesses sent together gain nothing, and
    # against the address only once it is wrong, so that a crowd with right passwords loses nothing.
    guess = Guess.objects.filter(pk=Guess.objects.create(target=target).pk)
    if recent.filter(target=target).count() > MOST_FOR_AN_ACCOUNT:
        guess.delete()
        raise TooManyGuesses
    if user := check_password():
        guess.delete()
    else:
        guess.update(source=source)
    return user


def forgive(user: User, **signal: object) -> None:
    Guess.objects.filter(target=_digest(user.pk)).update(target="")


def forget_old() -> None:
    Guess.objects.filter(at__lte=timezone.now() - COUNTED_FOR).delete()


def _digest(value: object) -> str:
    # People type their password in the name's field.
    return salted_hmac("guesses", str(value), algorithm="sha256").hexdigest()[:32]
