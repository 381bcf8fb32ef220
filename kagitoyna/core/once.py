"""`{% once %}`: a piece of a template that is rendered once a language, and then copied.

    {% once scene.game scene.rated naming=scene.code %} … {% endonce %}

The piece may depend only on the listed values, which must be few, and may print `naming`, a long
random string. Django's `{% cache %}` costs more than most such pieces do.
"""

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()


class Once(Node):
    def __init__(
        self, inside: NodeList, keys: list[FilterExpression], naming: FilterExpression | None
    ) -> None:
        self.nodelist, self.keys, self.naming = inside, keys, naming
        self.kept: dict[tuple[object, ...], list[str]] = {}

    def render(self, context: template.Context) -> str:
        key = get_language(), *(each.resolve(context) for each in self.keys)
        name = self.naming.resolve(context) if self.naming else ""
        if key not in self.kept:
            text = self.nodelist.render(context)
            self.kept[key] = text.split(name) if name else [text]
        return str(name.join(self.kept[key]))


@register.tag
def once(parser: Parser, token: Token) -> Once:
    words = token.split_contents()[1:]
    naming = words.pop().removeprefix("naming=") if words and "naming=" in words[-1] else None
    inside = parser.parse(["endonce"])
    parser.delete_first_token()
    keys = [parser.compile_filter(word) for word in words]
    return Once(inside, keys, parser.compile_filter(naming) if naming else None)
