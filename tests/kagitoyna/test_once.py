import re
from itertools import product

from django.template import Context, Template
from django.utils import translation

from kagitoyna.core.once import Once
from tests.tables import account, table
from tests.visitors import logged_in


def test_a_piece_is_kept_for_each_language_and_key_and_takes_each_name():
    piece = Template(
        "{% once key naming=code %}{% translate 'Chat' %} {{ code }} {{ n }}{% endonce %}"
    )
    shown = []
    for n, (language, key, code) in enumerate(
        [("tr", 1, "xq"), ("tr", 1, "zw"), ("en", 1, "xq"), ("tr", 2, "xq")]
    ):
        with translation.override(language):
            shown.append(piece.render(Context({"key": key, "code": code, "n": n})))
    assert shown == ["Sohbet xq 0", "Sohbet zw 0", "Chat xq 2", "Sohbet xq 3"]


def test_no_table_is_shown_a_piece_that_was_kept_for_another(db, monkeypatch):
    user, stranger = account("Ece"), account("Seyirci")
    kinds = product(("batak", "yanik"), ("quick", "room"), (None, 30), (False, True))
    matches = [table(user, game=g, kind=k, turn_seconds=s, fouls=f) for g, k, s, f in kinds]

    def pages():
        texts = [
            client.get(match.get_absolute_url()).text
            for client in (logged_in(user), logged_in(stranger))
            for match in matches
        ]
        fresh = r'(data-now|data-rendered|data-csrf|data-seed|value|"X-CSRFToken")(=|: )"[^"]*"'
        return [re.sub(fresh, "", text) for text in texts]

    kept = pages()
    monkeypatch.setattr(Once, "render", lambda node, context: node.nodelist.render(context))
    assert pages() == kept
