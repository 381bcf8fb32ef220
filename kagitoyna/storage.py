from collections.abc import Callable
from re import Match
from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashes the names that one JavaScript module imports another by, too. No import cycles."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 15

    def url_converter(self, name: str, *args: Any) -> Callable[[Match[str]], str]:
        # htmx's files name modules in their comments, and those are not there to be hashed.
        if name.startswith("django_htmx/"):
            return lambda found: found[0]
        return super().url_converter(name, *args)
