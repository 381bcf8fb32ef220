"""How the apps above take part in what happens to an account. Each receiver gets `user`."""

from django.dispatch import Signal

# A receiver returns a dict of JSON values for the person's download.
exporting = Signal()
# A receiver removes what is personal, or raises `Refused` if the account cannot go yet.
erasing = Signal()
# The guest `user` has just become an account, under its new name.
upgraded = Signal()
# `user` has a new name.
renamed = Signal()
# `user` has a new face or colour.
restyled = Signal()
# The guest `guest_id` has logged in to the existing account `user`, and will not be back.
replaced = Signal()
# `user` is a guest who is about to be cleared away. A receiver raises `Refused` to keep them.
expiring = Signal()
# Sent after the commit, with `user_id` in place of `user`.
suspended = Signal()
