from django import template
from django.conf import settings

register = template.Library()


@register.inclusion_tag("pages/_operator.html")
def site_operator() -> dict[str, str]:
    return {"name": settings.OPERATOR_NAME, "contact": settings.OPERATOR_CONTACT}
