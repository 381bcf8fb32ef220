from games.rules.refusal import Refusal


def explain(refusal: Refusal) -> str:
    """In the active language."""
    return refusal.code
