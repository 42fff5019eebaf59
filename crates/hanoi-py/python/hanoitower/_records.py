"""Generating puzzles and grading answers, with the records of the `hanoi` program as dicts."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, overload

from . import _convert, _native
from ._convert import Pegs, Rule

# Ctrl-C is heard between batches.
_BATCH = 128


def generate(
    count: int,
    *,
    disks: int | tuple[int, int],
    seed: int = 0,
    length: int | tuple[int, int] | None = None,
    split: Literal["train", "test"] | None = None,
    prompt: Literal["lines", "triples"] = "lines",
    towers: bool = False,
    pegs: Pegs | None = None,
    rule: Rule = "classic",
    memory: int | None = None,
) -> list[dict[str, Any]]:
    """Distinct puzzles with proven lengths and prompts: the same that `hanoi generate` prints.

    Args:
        count: How many. Asking for more than exist raises ValueError.
        disks: A number, or (low, high) with both ends included.
        seed: The same seed gives the same set, on every platform and in later releases.
        length: The shortest length, like `disks`.
        split: Only puzzles of one split. The two never share a puzzle, whatever the seeds.
        prompt: The form of answer that the prompts ask for.
        towers: Only whole towers from one peg to another.
        pegs: As for `Puzzle`, but the default names are 0, 1 and 2.
        rule: As for `Puzzle`.
        memory: The bytes that a search may use.
    """
    lengths = None if length is None else _ends("length", length)
    kind = {"disks": _ends("disks", disks), "length": lengths, "split": split, "prompt": prompt, "towers": bool(towers)}
    count, seed = _convert.whole("count", count, 32), _convert.whole("seed", seed, 64)
    chunks = _native.generate(count, seed, _convert.rules(pegs, rule), kind, _convert.memory(memory))
    return [_convert.with_integers(record) for chunk in chunks for record in json.loads(chunk)]


def _ends(name: str, value: int | tuple[int, int]) -> tuple[int, int]:
    low, high = value if isinstance(value, (tuple, list)) else (value, value)
    return _convert.whole(name, low), _convert.whole(name, high)


@overload
def grade(records: Mapping[str, Any], /, *, pick: Literal["first", "last"] = ...) -> dict[str, Any]: ...
@overload
def grade(records: Iterable[Mapping[str, Any]], /, *, pick: Literal["first", "last"] = ...) -> list[dict[str, Any]]: ...
def grade(
    records: Mapping[str, Any] | Iterable[Mapping[str, Any]], /, *, pick: Literal["first", "last"] = "last"
) -> dict[str, Any] | list[dict[str, Any]]:
    """The report of `hanoi grade`, with lengths as int, for one record or for each of many.

    A record needs `pegs`, `rule`, `start`, `goal` and `response`. One bad record raises ValueError.
    Among many, which are graded on all cores, it gets `{"id": ..., "error": ...}` and the rest go on.

    Args:
        pick: Which of several equally marked lists counts.
    """
    if isinstance(records, Mapping):
        [report] = _grade([records], pick)
        if "error" in report:
            raise ValueError(report["error"])
        return report
    if isinstance(records, (str, bytes)):
        raise ValueError("a record is a dict, with the model's text as its `response`")
    reports: list[dict[str, Any]] = []
    remaining = iter(records)
    while batch := list(islice(remaining, _BATCH)):
        reports += _grade(batch, pick)
    return reports


def _grade(records: list[Mapping[str, Any]], pick: str) -> list[dict[str, Any]]:
    reports = json.loads(_native.grade([_line(record) for record in records], pick))
    ids = (record.get("id") if isinstance(record, Mapping) else None for record in records)
    return [_convert.with_integers(report) | {"id": id_} for report, id_ in zip(reports, ids)]


def _line(record: object) -> str:
    if not isinstance(record, Mapping):
        return "null"
    needed = {key: record[key] for key in ("pegs", "rule", "start", "goal", "shortest", "response") if key in record}
    if isinstance(needed.get("shortest"), int) and needed["shortest"] >= 0:
        needed["shortest"] = _native.digits(needed["shortest"])
    return _convert.dumps(needed)
