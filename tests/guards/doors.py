"""Every route and socket of the site, with who may use it.

The owner plays in every match here, hosts the room, and filed the case. `{name}` in an argument
stands for a thing of tests/guards/world.py.
"""

from datetime import date, timedelta
from typing import NamedTuple

from tests.tables import PASSWORD

OWNER = {"owner"}
STAFF = {"moderator"}
ACCOUNTS = {"owner", "player", "spectator", "organiser", "moderator"}
PEOPLE = ACCOUNTS | {"guest"}
ALL = PEOPLE | {"stranger"}
NOBODY = set()


class Door(NamedTuple):
    route: str
    allowed: set
    args: tuple = ()
    post: dict | None = None


def pages(allowed, *routes, args=()):
    return [Door(route, allowed, args) for route in routes]


REPLAYS = ("replays:replay", "replays:film", "replays:record")
RESULTS = ("replays:result", "replays:picture")
A_HAND = {"id": "first-hand", "number": 0, "line": {"penalties": [0, 5, 10, 15]}}
COACH = ("replays:review", "replays:lessons")
HELPERS = {"organiser"}
INSIDE = HELPERS | OWNER | STAFF
CLUB, SEASON, EVENT = ("{club}",), ("{club}", "{season}"), ("{club}", "{event}")
# The id of a member with no account.
MEMBER = 9000

DOORS = [
    *pages(ALL, "healthz", "pages:home", "pages:privacy", "pages:offline", "pages:manifest"),
    *pages(ALL, "pages:service_worker", "pages:favicon", "pages:robots", "pages:terms"),
    *pages(ALL, "maintenance", "pages:news", "qr"),
    *pages(ALL, "pages:rules", "profiles:leaderboard", "rooms:quick", args=("yanik",)),
    Door("set_language", ALL, post={"language": "en"}),
    Door("metrics", STAFF),
    # Accounts
    *pages(ALL, "account_signup", "account_login", "account_logout", "account_reset_password"),
    Door("account_reset_password_done", ALL),
    Door("account_reset_password_from_key", ALL, ("1", "wrong-key")),
    Door("account_change_password", ACCOUNTS),
    *pages(PEOPLE, "accounts:settings", "accounts:export", "accounts:delete", "profiles:mine"),
    *pages(PEOPLE, "accounts:notices", "accounts:bell"),
    *pages(ACCOUNTS, "accounts:email", "accounts:name"),
    Door("accounts:send_confirmation", PEOPLE, post={}),
    Door("accounts:confirm_email", ACCOUNTS, ("wrong-key",)),
    Door("accounts:block", PEOPLE, ("{rival}",), post={}),
    Door("accounts:unblock", PEOPLE, ("{rival}",), post={}),
    Door("profiles:profile", ALL, ("owner",)),
    Door("profiles:ledger", ALL, ("owner", "batak")),
    Door("accounts:look", PEOPLE, post={"face": 1, "colour": 2}),
    Door("profiles:find", ALL),
    Door("profiles:ratings", ALL, ("batak",)),
    # The daily deals, and puzzles
    *pages(ALL, "daily:first", "puzzles:first"),
    *pages(ALL, "daily:today", "puzzles:next", args=("batak",)),
    Door("daily:today", ALL, ("yanik",), post={}),
    Door("daily:day", ALL, ("batak", "{today}")),
    Door("daily:day", ALL, ("yanik", "{today}"), post={}),
    Door("matches:table", OWNER, ("{daily}",)),
    *pages(OWNER, "replays:replay", "replays:review", args=("{daily}",)),
    *pages(NOBODY, "replays:record", *RESULTS, args=("{daily}",)),
    Door("puzzles:puzzle", ALL, ("batak", "{puzzle}")),
    Door("replays:retry", OWNER, ("{reviewed}", 0, "{mistake}")),
    # Rooms
    Door("rooms:find", ALL),
    Door("rooms:learn", ALL, ("batak-esli",)),
    Door("rooms:learn", ALL, ("yanik",), post={}),
    Door("rooms:queue_line", PEOPLE, post={}),
    Door("rooms:meanwhile", {"player"}, ("{queue}",), post={}),
    *pages(ALL, "rooms:lobby", "rooms:create"),
    Door("rooms:play_now", ALL, ("yanik",), post={}),
    Door("rooms:room", ALL, ("{room}",)),
    Door("rooms:act", ALL, ("{room}", "sit"), post={}),
    Door("rooms:act", OWNER, ("{room}", "bot"), post={"index": 1}),
    Door("rooms:act", OWNER, ("{room}", "remove"), post={"seat": 1}),
    Door("rooms:act", OWNER, ("{room}", "free"), post={"seat": 1}),
    Door("rooms:act", OWNER, ("{room}", "admit"), post={"person": 1}),
    Door("rooms:act", PEOPLE, ("{room}", "away"), post={}),
    Door("rooms:act", OWNER, ("{room}", "start"), post={}),
    Door("rooms:rematch", OWNER, ("{ended}",), post={}),
    Door("rooms:quit", OWNER, ("{quick}",), post={}),
    Door("rooms:quit", NOBODY, ("{running}",), post={}),
    Door("rooms:chat", OWNER, ("{running}",)),
    Door("rooms:chat", OWNER, ("{running}",), post={"text": "selam"}),
    Door("rooms:mute", OWNER, ("{running}", 1), post={}),
    # Tables
    Door("matches:table", ALL, ("{running}",)),
    Door("matches:table", OWNER | STAFF, ("{private}",)),
    Door("matches:table", OWNER, ("{duplicate}",)),
    Door("matches:act", OWNER, ("{running}",), post={"type": "resume"}),
    Door("matches:arrange", OWNER | STAFF, ("{private}",)),
    Door("replays:hint", OWNER, ("{running}",), post={}),
    Door("replays:hint", NOBODY, ("{duplicate}",), post={}),
    # Replays
    *pages(ALL, *REPLAYS, "replays:verify", args=("{ended}",)),
    *pages(OWNER | STAFF, *REPLAYS, "replays:verify", args=("{ended_private}",)),
    *pages(NOBODY, *REPLAYS, *COACH, args=("{running}",)),
    *pages(NOBODY, *REPLAYS, *COACH, args=("{ended_duplicate}",)),
    Door("replays:verify", ALL, ("{running}",)),
    Door("replays:review", ALL, ("{ended}",)),
    Door("replays:lessons", OWNER, ("{ended}",), post={}),
    *pages(ALL, *RESULTS, args=("{ended}",)),
    *pages(OWNER | STAFF, *RESULTS, args=("{ended_private}",)),
    *pages(NOBODY, *RESULTS, args=("{running}",)),
    *pages(NOBODY, *RESULTS, args=("{ended_duplicate}",)),
    # Score sheets, which are for whoever has the link
    *pages(ALL, "scorepads:start", "scorepads:find"),
    *pages(ALL, "scorepads:read", "scorepads:record", "scorepads:picture", args=("{pad}",)),
    *pages(ALL, "scorepads:write", "scorepads:terms", args=("{pad_key}",)),
    *pages(NOBODY, "scorepads:write", "scorepads:terms", args=("{pad}",)),
    Door("scorepads:change", ALL, ("{pad_key}",), post=A_HAND),
    Door("scorepads:change", NOBODY, ("{pad}",), post=A_HAND),
    Door("scorepads:delete", ALL, ("{pad_key}",), post={}),
    Door("scorepads:delete", NOBODY, ("{slip_key}",), post={}),
    Door("scorepads:write", ALL, ("{slip_key}",)),
    Door("scorepads:terms", NOBODY, ("{slip_key}",)),
    Door("scorepads:send", ALL, ("{slip_key}",), post={"version": 0}),
    # Disputes
    Door("disputes:mine", ALL),
    *pages(OWNER, "disputes:file", "disputes:case", args=("{ended}",)),
    Door("disputes:answer", OWNER, ("{ended}", 1), post={}),
    Door("disputes:appeal", OWNER, ("{ended}",), post={}),
    Door("disputes:report_name", ALL - OWNER, ("{owner}",), post={"text": "ayıp"}),
    Door("disputes:report_tournament", ALL - {"organiser"}, ("{cup}",), post={"text": "ayıp"}),
    Door("disputes:report_club", ALL - {"organiser"}, ("{club}",), post={"text": "ayıp"}),
    Door("disputes:conduct_case", OWNER, ("{name_case}",)),
    Door("disputes:conduct_appeal", OWNER, ("{name_case}",), post={}),
    # Tournaments
    *pages(ALL, "tournaments:list", "tournaments:rules"),
    Door("tournaments:create", ACCOUNTS),
    *pages(ALL, "tournaments:detail", "tournaments:projector", args=("{cup}",)),
    Door("tournaments:download", ALL, ("{cup}", "export.json")),
    Door("tournaments:picture", ALL, ("{cup}",)),
    Door("tournaments:bar", ALL, ("{cup_table}",)),
    Door("tournaments:entry", ACCOUNTS, ("{coming_cup}", "enter"), post={}),
    Door("tournaments:seat", ACCOUNTS, ("{coming_cup}",)),
    Door("tournaments:seed", ACCOUNTS, ("{coming_cup}",), post={"seed": "ab"}),
    Door("tournaments:call", OWNER, ("{cup}",), post={}),
    *pages({"organiser"}, "tournaments:desk", "tournaments:edit", args=("{coming_cup}",)),
    Door("tournaments:organise", {"organiser"}, ("{cup}", "pause"), post={}),
    Door("tournaments:organise", {"organiser"}, ("{cup}", "clear-announcements"), post={}),
    Door("tournaments:organise", {"organiser"}, ("{cup}", "cancel"), post={"reason": "yağmur"}),
    # With real cards
    Door("tournaments:short", ALL, ("{night_short}",)),
    *pages(ALL, "tournaments:detail", "tournaments:projector", args=("{night}",)),
    Door("tournaments:print", ALL, ("{night}", "names")),
    Door("tournaments:own_name", ACCOUNTS, ("{night}",)),
    *pages({"organiser"}, "tournaments:desk", "tournaments:slips", args=("{night}",)),
    *pages({"organiser"}, "tournaments:seats", "tournaments:add_list", args=("{night}",)),
    Door("tournaments:person", {"organiser"}, ("{night}", "{night_person}")),
    Door("tournaments:result", {"organiser"}, ("{night}", "{night_table}")),
    Door("tournaments:room", {"organiser"}, ("{night}", "add"), post={"name": "Geç Kalan"}),
    Door("tournaments:room", NOBODY, ("{cup}", "finish"), post={}),
    # Clubs. The organiser owns this one, the owner is a member, and only members see it.
    Door("clubs:list", ALL),
    Door("clubs:found", ACCOUNTS),
    Door("clubs:club", ALL, CLUB),
    *pages(INSIDE, "clubs:members", "clubs:table", "clubs:events", "clubs:seasons", args=CLUB),
    Door("clubs:calendar", INSIDE, CLUB),
    Door("clubs:event_calendar", INSIDE, EVENT),
    *pages(INSIDE, "clubs:season", "clubs:season_picture", args=SEASON),
    Door("clubs:season_file", INSIDE, (*SEASON, "csv")),
    Door("clubs:sit", INSIDE - STAFF, CLUB, post={}),
    Door("clubs:join", ACCOUNTS, CLUB, post={}),
    Door("clubs:leave", ACCOUNTS - HELPERS, CLUB, post={}),
    *pages(HELPERS, "clubs:edit", "clubs:close", "clubs:import", "clubs:house_rules", args=CLUB),
    *pages(HELPERS, "clubs:new_event", "clubs:new_season", args=CLUB),
    *pages(HELPERS, "clubs:event", "clubs:entrants", args=EVENT),
    Door("clubs:edit_season", HELPERS, SEASON),
    Door("clubs:delete_season", HELPERS, SEASON, post={}),
    Door("clubs:member", HELPERS, (*CLUB, MEMBER)),
    Door("clubs:manage", HELPERS, (*CLUB, "erase"), post={"member_id": MEMBER}),
]

ROOM = {"game": "batak", "hands": 1, "turn_seconds": 30}
CUP = ROOM | {"name": "Kış kupası", "format": "swiss", "rounds": 2, "break_seconds": 60, "cap": 8}
CUP["starts_at"] = f"{date.today() + timedelta(days=2)}T20:00"
NEW_CLUB = {"name": "Kulüp", "game": "batak", "seen_by": "all", "zone": "UTC"}
CONFIRMED = {"password": PASSWORD}
NEW_PASSWORD = {"oldpassword": PASSWORD, "password1": "Çay-demli-77", "password2": "Çay-demli-77"}
TOTALS = {f"total_{at}": at for at in range(4)} | {"replaces": 0, "seating": "{night_seating}"}
A_LIST = {"lines": '[[1, ["Ayşe Kaya"], false]]', "step": "save"}
# Forms that the doors above only look at, with fields that pass and some who may send them.
FORMS = [
    Door("account_signup", {"stranger"}, post={"username": "Yeni", "password1": PASSWORD}),
    Door("account_login", {"stranger"}, post={"login": "owner", "password": PASSWORD}),
    Door("account_logout", OWNER, post={}),
    Door("account_change_password", OWNER, post=NEW_PASSWORD),
    Door("account_reset_password", {"stranger"}, post={"email": "owner@example.org"}),
    Door("accounts:email", OWNER, post={"email": "yeni@example.org", **CONFIRMED}),
    Door("accounts:name", OWNER, post={"username": "Başka", **CONFIRMED}),
    Door("accounts:delete", {"spectator"}, post=CONFIRMED),
    Door("rooms:quick", {"player", "stranger"}, ("batak",), post={}),
    Door("rooms:create", {"player", "stranger"}, post=ROOM),
    Door("scorepads:start", {"player", "stranger"}, post=ROOM),
    Door("disputes:file", OWNER, ("{private}",), post={"kind": "scoring", "text": "Sayı yanlış."}),
    Door("tournaments:create", OWNER, post=CUP),
    Door("tournaments:edit", {"organiser"}, ("{coming_cup}",), post=CUP),
    Door("tournaments:organise", {"organiser"}, ("{coming_cup}", "extend"), post={"minutes": 5}),
    Door("tournaments:organise", {"organiser"}, ("{cup}", "announce"), post={"text": "Çay geldi."}),
    Door("tournaments:add_list", {"organiser"}, ("{night}",), post=A_LIST),
    Door("tournaments:own_name", OWNER, ("{night}",), post={"person_id": "{night_person}"}),
    Door("tournaments:result", {"organiser"}, ("{night}", "{night_table}"), post=TOTALS),
    Door("scorepads:terms", OWNER, ("{pad_key}",), post=ROOM | {"seen": "{pad_terms}"}),
    Door("clubs:found", OWNER, post=NEW_CLUB),
    Door("clubs:edit", HELPERS, CLUB, post=NEW_CLUB),
    Door("clubs:close", HELPERS, CLUB, post={"name": "Kahve"}),
    Door("clubs:import", HELPERS, CLUB, post=A_LIST),
    Door("clubs:house_rules", HELPERS, CLUB, post=ROOM),
    Door("clubs:new_event", HELPERS, CLUB, post=CUP),
    Door("clubs:event", HELPERS, EVENT, post={"weekly": "on"}),
    Door("clubs:entrants", HELPERS, EVENT, post={"members": MEMBER}),
    Door("clubs:new_season", HELPERS, CLUB, post={"name": "Bahar", "nights": 5}),
    Door("clubs:edit_season", HELPERS, SEASON, post={"name": "Bahar", "nights": 5}),
]

# By the name of the route: its address, and who is let in.
SOCKETS = [
    ("table", "/ws/table/{running}/", ALL),
    ("table", "/ws/table/{private}/", OWNER | STAFF),
    ("table", "/ws/table/{duplicate}/", OWNER),
    ("table", "/ws/table/none/", NOBODY),
    ("page", "{lobby_socket}", ALL),
    ("page", "/ws/page/table.1:forged/", NOBODY),
    ("seat", "/ws/seat/coming/", PEOPLE),
    ("lobby", "/ws/lobby/all/", ALL),
    ("lobby", "/ws/lobby/batak-esli/", ALL),
    ("lobby", "/ws/lobby/tavla/", NOBODY),
    ("news", "/ws/news/", ALL),
    ("unknown", "/ws/elsewhere/", NOBODY),
]
