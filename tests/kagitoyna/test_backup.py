import gzip
import json

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.tables import account

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    account("Çağrı")
    call_command("backup", path := tmp_path / "my site.gz")
    return path


def lines_of(file):
    return gzip.decompress(file.read_bytes()).splitlines(keepends=True)


def test_a_backup_is_private_and_replaces_nothing_unasked(file):
    assert file.stat().st_mode & 0o077 == 0
    before = lines_of(file)
    account("İrem")
    with pytest.raises(CommandError, match="exists"):
        call_command("backup", file)
    assert lines_of(file) == before
    call_command("backup", file, force=True)
    assert len(lines_of(file)) > len(before)
    assert list(file.parent.iterdir()) == [file]


def test_a_missing_directory_or_file_is_named(tmp_path):
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match=r"nowhere.*No such file"):
            call_command(command, tmp_path / "nowhere" / "site.gz")


def test_a_database_in_use_is_not_overwritten(file):
    account("İrem")
    with pytest.raises(CommandError, match="in use"):
        call_command("restore", file)
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: b"plain text", "not a backup"),
        (lambda lines: gzip.compress(b"".join(lines))[:-40], "damaged"),
        (lambda lines: gzip.compress(b"".join(lines[:-1])), "no end mark"),
        (lambda lines: gzip.compress(b"".join([*lines[:-1], b"7\n"])), "damaged"),
        (lambda lines: gzip.compress(b"[" * 100_000), "damaged"),
        (lambda lines: gzip.compress(b""), "not a backup"),
        (
            lambda lines: gzip.compress(b"".join(lines).replace(b'"auth.0001_initial",', b"")),
            "gaps",
        ),
        (
            lambda lines: gzip.compress(
                json.dumps(json.loads(lines[0]) | {"migrations": ["accounts.0099"]}).encode()
            ),
            "another version",
        ),
    ],
)
def test_a_spoilt_file_restores_nothing(file, spoil, cause):
    call_command("flush", interactive=False)
    file.write_bytes(spoil(lines_of(file)))
    with pytest.raises(CommandError, match=cause):
        call_command("restore", file)
    assert not User.objects.exists()
