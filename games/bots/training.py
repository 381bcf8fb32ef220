"""What the commands that learn weights share. The site never imports it."""

import hashlib
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def parser_for(package: str, description: str | None) -> ArgumentParser:
    parser = ArgumentParser(prog=f"python -m {package}", description=description)
    parser.add_argument("--seed", type=_seed, default=1, help="(default: 1, as shipped)")
    parser.add_argument("--tiny", action="store_true", help="a few seconds of every lesson")
    parser.add_argument("--out", type=_file, help="(default: over the shipped weights)")
    return parser


def write(train: Callable[[Path], None], path: Path) -> None:
    """Says what is needed to compare two runs."""
    started = time.process_time()
    train(path)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
    print(f"{path}: sha256 {digest}, after {(time.process_time() - started) / 60:.1f} CPU minutes")


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text[:20]!r} is not a whole number from 0 up")
    return int(text)


def _file(text: str) -> Path:
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        raise ArgumentTypeError(f"{path} is not a file in a directory that exists")
    return path
