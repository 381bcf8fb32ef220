"""What bin/stack, bin/bench and bin/chaos have in common as programs."""

import os
import resource
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

import django

from tools.stack import ENDING_SIGNALS
from tools.stack.process import StackError

# A thousand browsers hold up to eight connections each.
OPEN_FILES = 16_384


def run(main: Callable[[], int]) -> NoReturn:
    """Any ending signal unwinds like Ctrl-C, so that every `with Stack()` clears up."""
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    try:
        status = main()
    except StackError as error:
        print(error, file=sys.stderr)
        status = 2
    except KeyboardInterrupt:
        status = 130
    sys.stdout.flush()
    # Threads may still be waiting for servers that are gone.
    os._exit(status)


def join(environment: dict[str, str]) -> None:
    """Make this process one of the site's, so that it can seat people and read the log."""
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="kagitoyna.settings")
    os.environ["KAGITOYNA_LOG_LEVEL"] = "error"
    django.setup()
