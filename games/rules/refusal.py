"""Why a move is not allowed."""


class Refusal(Exception):
    """A code with parameters; the edge puts it into the reader's language."""

    def __init__(self, code: str, **params: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
