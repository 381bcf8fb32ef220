"""The house rules of the Batak games, as a form's fields and as badges."""

from collections.abc import Iterator

from django import forms
from django.utils.translation import gettext as _

from games.matches.table.presenter import HouseRule
from games.rules.batak.options import HIGHEST_TARGET, target_of
from games.rules.batak_esli.game import EsliOptions
from games.rules.batak_kozmaca.game import KozMacaOptions
from games.rules.game import AnyGame
from games.rules.setup import Options


def option_fields(rules: AnyGame) -> dict[str, forms.Field]:
    fields = {"defence": _defence, "over": _over, "target": _target}
    return {name: field() for name, field in fields.items() if name in rules.option_names}


def house_rules(options: Options) -> Iterator[HouseRule]:
    """Those that differ from the usual game."""
    if target := target_of(options):
        sentence = _("The match also ends after a hand that leaves a total at %(target)d or more.")
        yield HouseRule(_("Target %(target)d") % {"target": target}, sentence % {"target": target})
    if isinstance(options, EsliOptions) and options.defence == 2:
        sentence = _("The side that did not declare loses the bid unless it takes two tricks.")
        yield HouseRule(_("Defence needs two"), sentence)
    if isinstance(options, KozMacaOptions) and options.over == 2:
        sentence = _("Two tricks more than you said already lose the hand.")
        yield HouseRule(_("Yan batar at two"), sentence)
    if isinstance(options, KozMacaOptions) and options.over == 0:
        yield HouseRule(_("No yan batar"), _("Tricks beyond what you said never lose the hand."))


def _target() -> forms.Field:
    rule = _("A target is a whole number from 1 to %(most)d.") % {"most": HIGHEST_TARGET}
    return forms.IntegerField(
        label=_("Target"),
        help_text=_("Such as 51: the match ends early when a total reaches it. Empty for none."),
        min_value=1,
        max_value=HIGHEST_TARGET,
        required=False,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), rule),
    )


def _defence() -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Tricks that the defence needs"),
        help_text=_("With fewer, the side that did not declare loses the bid."),
        choices=[(1, _("One trick")), (2, _("Two tricks"))],
        coerce=int,
        initial=EsliOptions().defence,
        required=False,
        error_messages={"invalid_choice": _("The defence needs one trick or two.")},
    )


def _over() -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Yan batar"),
        help_text=_("So many tricks beyond what you said lose the hand."),
        choices=[(3, _("At three over")), (2, _("At two over")), (0, _("No yan batar"))],
        coerce=int,
        initial=KozMacaOptions().over,
        required=False,
        error_messages={"invalid_choice": _("Yan batar is at three tricks over, at two, or off.")},
    )
