"""Hexmarch's own small tables, used wherever the referee's do not apply."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Table
from hexmarch.rules.ruleset import Ruleset

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
OWN_TABLES = TableSet([Table.model_validate(table) for table in _FILE["tables"]])


def checked_tables(rules: Ruleset, tables: Sequence[Table] | None) -> TableSet:
    """The caller's tables, checked, over ours, which may name terrain that house rules drop."""
    if not tables:
        return OWN_TABLES
    found = with_own_tables(rules, tables)
    found.check(rules)
    return found


def with_own_tables(rules: Ruleset, tables: Sequence[Table]) -> TableSet:
    return TableSet(tables, OWN_TABLES, rules) if tables else OWN_TABLES
