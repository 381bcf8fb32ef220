"""What a client knows of its table, all read from the HTML, and a quick legal move from that."""

import json
import re
from typing import Any

from games.bots.yanik.arrange import best_series
from games.rules.moves import Open, move_to_json
from games.rules.yanik.opening import opening_fault
from games.rules.yanik.values import CARD_VALUE, LIMIT

_STATUS = re.compile(r'<\w+ id="status"([^>]*)>')
_TOOLS = re.compile(r'<\w+ id="tools"([^>]*)>')
_DATA = re.compile(r'data-([\w-]+)(?:="([^"]*)")?')
_CARD = re.compile(r'<button [^>]*?data-card="(\w\w)"([^>]*)>')
_CHOICE = re.compile(r"""data-send='(\{"type":"(?:bid|pass|trump)"[^']*)'(?![^>]* disabled)""")
_FITS = re.compile(r'data-fits="(?:[^"]* )?(\d+):(low|high)')


class Sight:
    def __init__(self, game: str) -> None:
        self.game = game
        self.version = self.deal = 0
        self.status: dict[str, str] = {}
        self.is_over = False
        # The latest frame with each region. They are searched only when it is this seat's turn.
        self.frames = {"hand": "", "choices": "", "tools": ""}

    @property
    def is_on_turn(self) -> bool:
        return "mine" in self.status

    def read(self, frame: str) -> None:
        if status := _STATUS.search(frame):
            self.status = dict(_DATA.findall(status[1]))
            self.version, self.deal = int(self.status["version"]), int(self.status["deal"])
        for name in self.frames:
            if f'id="{name}"' in frame:
                self.frames[name] = frame
        self.is_over = self.is_over or "data-match-over" in frame

    def choose(self) -> dict[str, Any]:
        cards = _CARD.findall(self.frames["hand"])
        # A table with a rack has tools under it.
        if self.frames["tools"]:
            return {"type": "draw"} if self.status["phase"] == "draw" else self._lay(cards)
        if choices := _CHOICE.findall(self.frames["choices"]):
            # Now and then the lowest bid, else a pass.
            return dict(json.loads(choices[0 if self.version % 3 == 0 else -1]))
        playable = [card for card, rest in cards if " disabled" not in rest]
        return {"type": "play", "card": playable[self.version % len(playable)]}

    def _lay(self, cards: list[tuple[str, str]]) -> dict[str, Any]:
        found = _TOOLS.search(self.frames["tools"])
        tools = dict(_DATA.findall(found[1] if found else ""))
        loose = tuple(card for card, _ in cards)
        if tools["opened"]:
            for card, rest in cards:
                if len(cards) > 1 and (fit := _FITS.search(rest)):
                    return {"type": "layoff", "card": card, "meld": int(fit[1]), "end": fit[2]}
        else:
            melds, left = best_series(loose)
            if left and not opening_fault(melds, left, LIMIT - int(tools["allowed"])):
                opening = move_to_json(Open(0, melds))
                return {"type": "open", "melds": opening["melds"]}
            loose = left or loose
        return {"type": "discard", "card": max(loose, key=CARD_VALUE.__getitem__)}
