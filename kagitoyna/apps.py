import difflib
import os
from typing import Any

from django.apps import AppConfig
from django.core import checks

from kagitoyna.runtime import environment


class SiteConfig(AppConfig):
    name = "kagitoyna"

    def ready(self) -> None:
        checks.register(misspelt_settings)


def misspelt_settings(**arguments: Any) -> list[checks.CheckMessage]:
    warnings: list[checks.CheckMessage] = []
    for name in sorted(os.environ.keys() - environment.known):
        if name.startswith("KAGITOYNA_"):
            near = difflib.get_close_matches(name, environment.known, n=1, cutoff=0.8)
            hint = f"Did you mean {near[0]}?" if near else None
            warnings.append(checks.Warning(f"{name} is not a setting.", hint, id="kagitoyna.W001"))
    return warnings
