from django.dispatch import Signal

# After commit, with `pad`: the table of a managed pad has written on it, or sent its result.
changed = Signal()
