from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import looks, names
from accounts.names import MOST_NAME_LENGTH
from games.catalogue import folder_of
from games.rules import GAMES
from kagitoyna.core import push
from kagitoyna.core.append_only import AppendOnly


def game_choices() -> list[tuple[str, str]]:
    """Fields take the function, not its answer, so that a new game needs no migration."""
    return [(name, rules.title) for name, rules in GAMES.items()]


# A released name. The site itself reads `GAMES`.
GameName = models.TextChoices(  # type: ignore[call-overload]
    "GameName", [(folder_of(name).upper(), (name, title)) for name, title in game_choices()]
)


class People(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """A former name finds its holder too: a moderator may have changed it unknown to them."""
        key = names.fold(username or "")
        holder = self.filter(name_key=key).first()
        return holder or self.distinct().get(former_names__name_key=key)

    def named(self, name: str) -> "User | None":
        """The account that a link or another person means by `name`."""
        # PostgreSQL refuses a NUL even in a comparison.
        if not name.isprintable():
            return None
        key, accounts = names.fold(name), self.filter(is_active=True, is_guest=False)
        once = FormerName.objects.filter(name_key=key, removed=False).values("user")
        return accounts.filter(name_key=key).first() or accounts.filter(pk__in=once).first()

    def for_login(self, login: str) -> "User | None":
        """Of several accounts that gave one e-mail address, the one with the best claim."""
        if "@" in login:
            return self.filter(email=login.lower()).order_by("email_status", "pk").first()
        try:
            return self.get_by_natural_key(login)
        except User.DoesNotExist:
            return None

    def check_name(self, name: str, user: "User | None" = None) -> None:
        """Raises `ValidationError` unless `user`, or a new account, may take `name`."""
        names.validate_account_name(name)
        key, own = names.fold(name), user.pk if user else 0
        alike = Q(name_key=key) | Q(look_key=names.look(name))
        present = self.filter(alike).exclude(pk=own)
        former = FormerName.objects.filter(alike).exclude(user=own, removed=False)
        if held := {row.name_key for rows in (present, former) for row in rows}:
            if key in held:
                raise names.name_taken()
            raise ValidationError(_("That name looks too much like another player's."))

    def create_superuser(self, username: str, *args: Any, **fields: Any) -> "User":
        self.check_name(username)
        return super().create_superuser(username, *args, **fields)


class User(AbstractUser):
    """An account, or a guest: a row that a session points to and that cannot log in."""

    # No account can take a name with a colon.
    DELETED_PREFIX = "deleted:"

    class EmailStatus(models.TextChoices):
        """The values sort from the best claim to the worst."""

        CONFIRMED = "confirmed"
        # Stored before addresses were confirmed, or by the operator. It resets the password.
        PRESUMED = "presumed"
        UNCONFIRMED = "unconfirmed"

    username = models.CharField(
        _("Username"), max_length=150, unique=True, validators=[names.validate_account_name]
    )
    name_key = models.CharField(max_length=150, unique=True, editable=False)
    # Not unique: look-alikes that were registered before it was kept stay.
    look_key = models.CharField(max_length=150, db_index=True, editable=False, default="")
    email_status = models.CharField(
        max_length=16, choices=EmailStatus, default=EmailStatus.PRESUMED, editable=False
    )
    is_guest = models.BooleanField(default=False)
    guest_name = models.CharField(max_length=MOST_NAME_LENGTH, blank=True)
    # Places in the lists of accounts/looks.py; None until chosen.
    face = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    colour = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)

    objects: ClassVar[People] = People()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = [models.Index(fields=["email"]), models.Index(fields=["date_joined"])]
        constraints = [
            models.UniqueConstraint(
                fields=["email"],
                condition=Q(email_status="confirmed") & ~Q(email=""),
                name="one_confirmed_holder",
            )
        ]

    @property
    def name(self) -> str:
        if self.username.startswith(self.DELETED_PREFIX):
            return names.DELETED_NAME
        return self.guest_name if self.is_guest else self.username

    @property
    def shown_name(self) -> str:
        return names.shown(self.name, guest=self.is_guest)

    @property
    def look(self) -> str:
        return looks.look(self.pk, self.face, self.colour) if self.is_active else looks.NOBODY

    @property
    def has_unconfirmed_email(self) -> bool:
        return bool(self.email) and self.email_status != self.EmailStatus.CONFIRMED

    @property
    def has_profile(self) -> bool:
        return self.is_active and not self.is_guest

    @property
    def unread_notices(self) -> int:
        return self.notices.filter(read=False).count()

    @classmethod
    def normalize_username(cls, username: Any) -> str:
        return names.tidy(username)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(name_key=names.fold(self.username)).exclude(pk=self.pk).exists():
            raise names.name_taken()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.email = names.fold(self.username), self.email.lower()
        self.look_key = names.look(self.username)
        # A new password ends every other login, wherever it was set, and so their sockets.
        has_new_password = self._password is not None and not self._state.adding  # type: ignore[attr-defined]
        super().save(*args, **kwargs)
        if has_new_password:
            push.close_sockets(self.pk)


class FormerName(models.Model):
    """It stays reserved for as long as the account does."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_key = models.CharField(max_length=150, db_index=True)
    look_key = models.CharField(max_length=150, db_index=True)
    # By a moderator: no link follows it, and its holder cannot take it back.
    removed = models.BooleanField(default=False)
    # The key of the ruling that removed it.
    cause = models.CharField(max_length=100, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.look_key = names.fold(self.name), names.look(self.name)
        super().save(*args, **kwargs)


class Guess(models.Model):
    """A wrong password, or one that is being checked: keyed hashes of for whom, and from where."""

    target = models.CharField(max_length=32, db_index=True)
    source = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"guess {self.pk}"


class LedgerEntry(AppendOnly):
    class Cause(models.TextChoices):
        START = "start", _("Starting points")
        BURN = "burn", _("Burn")
        PAYOUT = "payout", _("Match result")
        RULING = "ruling", _("Moderator's ruling")

    user = models.ForeignKey(User, models.PROTECT, related_name="ledger")
    game = models.CharField(max_length=16, choices=game_choices)
    amount = models.IntegerField()
    cause = models.CharField(max_length=16, choices=Cause)
    key = models.CharField(max_length=100, unique=True)
    match_code = models.CharField(max_length=16, blank=True, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")

    def __str__(self) -> str:
        return f"{self.key}: {self.amount:+}"


class Balance(models.Model):
    """The sum of a person's ledger entries in one game, kept for the leaderboard."""

    user = models.ForeignKey(User, models.CASCADE, related_name="balances")
    game = models.CharField(max_length=16, choices=game_choices)
    points = models.IntegerField(default=0)
    # On the leaderboard: has played for points, and has not deleted the account.
    ranked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_balance")]
        indexes = [
            models.Index(
                fields=["game", "-points", "user"], condition=Q(ranked=True), name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game}: {self.points}"


class Sanction(models.Model):
    class Kind(models.TextChoices):
        MUTE = "mute", _("Muted")
        SUSPEND = "suspend", _("Suspended")
        TIME_OUT = "time_out", _("Barred from tables with points")

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=16, choices=Kind)
    reason = models.TextField(blank=True)
    key = models.CharField(max_length=100, unique=True)
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField()
    lifted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.user}"


class Block(models.Model):
    """`user` does not see what `blocked` writes, and is not matched with them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.user} blocks {self.blocked}"


class Notice(models.Model):
    """A message from the site. `text` is kept untranslated, and `params` are put in on reading."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.CharField(max_length=500)
    params = models.JSONField(default=dict, blank=True)
    url = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(_(self.text)) % self.params
