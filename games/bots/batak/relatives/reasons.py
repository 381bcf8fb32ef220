"""The reasons that the relatives share. Each game's `reasons.py` adds its own."""

from games.bots.batak.reasons import REASONS


def _as_in_ihaleli(codes: str) -> dict[str, str]:
    return {code: REASONS[code] for code in codes.split()}


OF_PLAY = _as_in_ihaleli(
    "only_card equal_cards match_standing draw_trumps cash_master force_out_master shorten_suit "
    "force_trump safe_lead win_cheaply play_high keep_high_cards give_up_high_card spare_card"
)
OF_A_CONTRACT = _as_in_ihaleli("bid_to_shut_out pass_too_weak make_contract set_declarer") | {
    "bid_at_a_risk": "With {suit} as trump {bid} is only {chance}% to make, but passing is worse.",
    "pass_for_the_risk": "{bid} is {chance}% to make: not enough for what going down would cost.",
    "pass_to_declare": "The others have passed. Pass too, and you declare at only {bid}.",
}
