import re
import tomllib
from importlib.metadata import version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.stack.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LINES = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if line[:1] != "#"]


def test_the_lock_holds_only_names_and_versions():
    assert [line for line in LINES if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^/@]+)?", line)] == []


def test_every_dependency_is_locked_at_the_version_that_is_tested():
    """If this fails, run bin/lock and then bin/setup --dev."""
    pins = [pin for pin in map(Requirement, LINES) if not pin.marker or pin.marker.evaluate()]
    locked = {pin.name: next(iter(pin.specifier)).version for pin in pins}
    for line in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]:
        wanted = Requirement(line)
        name = canonicalize_name(wanted.name)
        assert locked.get(name) == version(name) and locked[name] in wanted.specifier, line


def test_every_dependency_of_the_site_has_a_floor():
    assert [line for line in PROJECT["dependencies"] if ">=" not in line] == []
