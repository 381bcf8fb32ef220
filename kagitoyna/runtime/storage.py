import posixpath
from collections.abc import Callable
from functools import lru_cache
from re import Match
from typing import Any
from urllib.parse import quote

from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashes the names that one JavaScript module imports another by, too. No import cycles."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 15

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A page asks for some thirty addresses.
        self.url = lru_cache(maxsize=None)(self.url)  # type: ignore[has-type]

    def url_converter(self, name: str, *args: Any) -> Callable[[Match[str]], str]:
        # htmx's files name modules in their comments, and those are not there to be hashed.
        if name.startswith("django_htmx/"):
            return lambda found: found[0]
        hashed = super().url_converter(name, *args)

        def convert(found: Match[str]) -> str:
            # The cards' art is small, and as files it would be a dozen requests before each table.
            if name.endswith(".css") and found["url"].startswith("art/"):
                with self.open(posixpath.join(posixpath.dirname(name), found["url"])) as art:
                    return f'url("data:image/svg+xml,{quote(art.read().strip(), " =:/,")}")'
            return str(hashed(found))

        return convert
