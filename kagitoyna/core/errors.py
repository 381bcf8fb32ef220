class Refused(Exception):
    """A request that changed nothing. The message is for the person, in their language."""

    status = 409


class Forbidden(Refused):
    status = 403


class TooMany(Refused):
    status = 429
