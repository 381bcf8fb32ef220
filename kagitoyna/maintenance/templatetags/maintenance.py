from django import template

from kagitoyna.maintenance import notice

register = template.Library()


@register.simple_tag
def maintenance_banner() -> str:
    return notice.banner(notice.shown())
