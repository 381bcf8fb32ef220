"""What a ruling does in such a case."""

import hashlib

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices, renaming
from accounts.models import User
from clubs import hiding as club_hiding
from games.disputes import effects
from games.disputes.conduct import subjects
from games.disputes.effects import Effect
from games.disputes.models import Ruling
from kagitoyna.core.errors import Refused
from tournaments.running import hiding

Kind = Ruling.Kind

AGAINST_THE_PERSON = (Kind.WARN, Kind.RENAME, Kind.HIDE, Kind.HIDE_CLUB, Kind.MUTE, Kind.SUSPEND)


def effect_of(ruling: Ruling) -> Effect:
    """The fingerprint covers the subject's words, so nothing is removed that was not read."""
    case = ruling.case
    effects.check_fits(ruling)
    if ruling.kind in AGAINST_THE_PERSON and not (ruling.person and ruling.person.is_active):
        raise Refused(_("This account is closed."))
    if ruling.kind == Kind.HIDE and case.tournament and case.tournament.hidden:
        raise Refused(_("The tournament is hidden already."))
    if ruling.kind == Kind.HIDE_CLUB and case.club and case.club.hidden:
        raise Refused(_("The club is hidden already."))
    proposed = (ruling.kind, ruling.hours, ruling.reverses_id, ruling.reason)
    facts = repr((case.pk, case.version, *map(str, proposed), subjects.words_of(case.subject)))
    return Effect([], None, "", hashlib.sha256(facts.encode()).hexdigest())


def carry_out(ruling: Ruling) -> None:
    """All but a mute or a suspension, which are as in any case."""
    case, person, undone = ruling.case, ruling.person, ruling.reverses
    assert person
    if ruling.kind == Kind.RENAME:
        renaming.remove(person, ruling.key)
    elif undone and undone.kind == Kind.RENAME:
        renaming.restore(person, undone.key)
    elif case.tournament_id and (undone or ruling).kind == Kind.HIDE:
        hiding.set_hidden(case.tournament_id, ruling.moderator, hidden=undone is None)
    elif case.club_id and (undone or ruling).kind == Kind.HIDE_CLUB:
        club_hiding.set_hidden(case.club_id, hidden=undone is None)
    _tell(ruling, person)


def _tell(ruling: Ruling, person: User) -> None:
    case, url = ruling.case, ruling.case.get_absolute_url()
    if person.is_active and case.rulings.filter(kind__in=AGAINST_THE_PERSON).exists():
        other = gettext_noop("A moderator has ruled in a case about you. Read the ruling.")
        notices.notify(person.pk, effects.PERSONAL_NOTICES.get(ruling.kind, other), url)
    reporters = User.objects.filter(reports__case=case, is_active=True).exclude(pk=person.pk)
    for reporter in reporters.distinct():
        text = gettext_noop("A moderator has ruled on your report. Read the ruling.")
        notices.notify(reporter.pk, text, url)
