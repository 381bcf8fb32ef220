"""The site's own refusals. Each is a `Refusal`, as the rules' are, so one `except` takes all."""

from django.utils.functional import Promise

from games.rules.refusal import Refusal


class Refused(Refusal):
    """A request that changed nothing. The message is for the person, in their language."""

    code, status = "refused", 409

    def __init__(self, message: str | Promise = "") -> None:
        super().__init__(self.code)
        self.args = (message,)


class Forbidden(Refused):
    code, status = "forbidden", 403


class TooMany(Refused):
    code, status = "too_many", 429
