from django.core.validators import ProhibitNullCharactersValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

# More would crowd the table on a phone.
MOST_TEXT_LENGTH = 100
ONLY_ROW = 1


class Maintenance(models.Model):
    """The notice stands for as long as this table has its one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW, editable=False)
    text = models.CharField(
        _("Your words"),
        max_length=MOST_TEXT_LENGTH,
        blank=True,
        validators=[ProhibitNullCharactersValidator()],
        help_text=_("Optional. For example, when the site will be back."),
    )
    english = models.CharField(
        _("In English"),
        max_length=MOST_TEXT_LENGTH,
        blank=True,
        validators=[ProhibitNullCharactersValidator()],
        help_text=_("If this is empty, English pages show the words above."),
    )
    since = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("maintenance notice")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return gettext("Maintenance")
