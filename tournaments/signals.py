"""How the apps above take part in a tournament. Each is sent at once, inside any transaction."""

from django.dispatch import Signal

# `tournament`, `user`. A receiver returns True to let them run it beside the organiser.
asking_who_runs = Signal()
# `tournament`, `user`, who enters or is named as a partner. A receiver may raise `Refused`.
entering = Signal()
# `tournament`, `user` or None. A receiver may raise `Refused` or `Http404`.
viewing = Signal()
# `tournament` has finished, or a finished one has been corrected.
standings_settled = Signal()
# On the tournament's own pages, `person` was given to the account `user`.
name_claimed = Signal()
# On the tournament's own pages, the name of `person` was erased.
name_erased = Signal()

# Templates that the tournament's page and the desk include, with `tournament` and `on_desk`.
PANELS: list[str] = []
