import pytest

from tests.stack import inside

pytestmark = pytest.mark.stack


def test_a_site_moves_from_sqlite_to_postgresql_and_back_whole(stack, process_with, tmp_path):
    def site(**settings):
        process = process_with(stack.environment | settings)
        return lambda *task: process.submit(*task).result()

    def embedded(name):
        return site(DATABASE_URL="", REDIS_URL="", KAGITOYNA_DATA_DIR=str(tmp_path / name))

    first, production, last = embedded("first"), site(), embedded("last")
    first(inside.command, "migrate")
    running, gone_id = first(inside.live_a_little)
    rows = first(inside.every_row)
    assert rows["matches.LoggedMove"] and rows["auth.Group_permissions"]
    for number, (source, target) in enumerate([(first, production), (production, last)]):
        source(inside.command, "backup", tmp_path / f"{number}.gz")
        target(inside.command, "restore", tmp_path / f"{number}.gz")
        assert target(inside.every_row) == rows
    expected = first(inside.carry_on, running)
    assert expected[:2] == ("finished", gone_id + 1) and expected[2]
    for restored in (production, last):
        assert restored(inside.carry_on, running) == expected
        restored(inside.command, "audit")
