import os
import tempfile

import pytest
from django.core.cache import cache

from kagitoyna.maintenance import notice
from tools.stack import prepared, servers
from tools.stack.process import StackError


@pytest.fixture(autouse=True)
def _fresh_cache():
    cache.clear()
    # As the sweep leaves it on a running site, so that no page has to ask the database.
    cache.set(notice.SHOWN_KEY, tuple(notice.Notice()), None)
    notice._Copy.until = 0


@pytest.fixture(scope="session")
def programs():
    try:
        for name in servers.PACKAGES:
            servers.program(name)
    except StackError as error:
        pytest.skip(str(error))


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="the long tests too")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        shared = tempfile.TemporaryDirectory(prefix="kagitoyna-prepared-")
        config.add_cleanup(shared.cleanup)
        os.environ[prepared.SHARED] = shared.name


def pytest_collection_modifyitems(config, items):
    """Long tests run when asked for, and first, so that short ones fill the workers' last gaps."""
    long = [item for item in items if is_long(item)]
    short = [item for item in items if not is_long(item)]
    is_plain = config.args_source != pytest.Config.ArgsSource.ARGS and not config.option.markexpr
    if is_plain and not (config.getoption("--all") or config.option.keyword):
        config.hook.pytest_deselected(items=long)
        long = []
    items[:] = long + short


def is_long(item):
    return any(map(item.get_closest_marker, ("browser", "stack", "long")))


def pytest_itemcollected(item):
    if item.get_closest_marker("any_database"):
        return
    if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
