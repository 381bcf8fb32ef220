"""Eleme: the strongest are kept apart, and the better half of each table goes on."""

from tournaments.engine.seating.history import History, Tables, table_sizes


def seat(order: list[int], history: History) -> Tables:
    """`order`, best first, is dealt across the tables and back. The first tables are short."""
    sizes = table_sizes(len(order), history.size)[::-1]
    tables: Tables = [[] for _size in sizes]
    queue = iter(order)
    for band in range(sizes[-1]):
        open_tables = [index for index, size in enumerate(sizes) if size > band]
        for index in open_tables[:: -1 if band % 2 else 1]:
            tables[index].append(next(queue))
    short, full = tables[: sizes.count(sizes[0])], tables[sizes.count(sizes[0]) :]
    # Bots are met in turn, as far as swaps within one band of the seeding allow.
    for table in short:
        for band in range(len(table)):
            other = min([table, *full], key=lambda each: history.bots_met[each[band]])
            table[band], other[band] = other[band], table[band]
    return tables


def places_at_table(size: int) -> int:
    """How many of a table go on by right."""
    return size // 2


def takes_best_seconds(size: int) -> bool:
    """A table that cannot be halved sends on less than half, and the next best make up for it."""
    return size % 2 == 1


def next_field(by_right: int, size: int) -> int:
    """How many go on from a round."""
    return by_right + -by_right % size if takes_best_seconds(size) else by_right


def tables_by_round(entrants: int, size: int) -> list[int]:
    """How many tables each round has, down to the final's one."""
    rounds = [len(table_sizes(entrants, size))]
    while rounds[-1] > 1:
        rounds.append(len(table_sizes(rounds[-1] * places_at_table(size), size)))
    return rounds
