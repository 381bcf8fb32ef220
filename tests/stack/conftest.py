import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

import pytest

from tools.stack import Stack, script


@pytest.fixture(scope="module")
def stack(programs):
    """PostgreSQL and Redis, with none of the site's processes yet."""
    with Stack(KAGITOYNA_PACE="0") as running:
        running.start_services()
        yield running


@pytest.fixture(scope="module")
def process_with():
    """Makes a process with these settings, to call the functions of inside.py in."""
    with ExitStack() as made:

        def make(environment):
            context = multiprocessing.get_context("spawn")
            return made.enter_context(ProcessPoolExecutor(1, context, script.join, (environment,)))

        yield make
