"""Generating puzzles and grading answers, with the records of the `hanoi` program as dicts."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, overload

from . import _convert, _native
from ._convert import Pegs, Rule, Span

# So many records are held as JSON at a time.
_BATCH = 128


def generate(
    count: int,
    *,
    disks: Span,
    seed: int = 0,
    length: Span | None = None,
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
        disks: A number, a `range`, or (low, high) with both ends included.
        seed: The same seed gives the same set, on every platform and in later releases.
        length: The shortest length, like `disks`.
        split: Only puzzles of one split. The two never share a puzzle, whatever the seeds.
        prompt: The form of answer that the prompts ask for.
        towers: Only whole towers from one peg to another.
        pegs: As for `Puzzle`, but the default names are 0, 1 and 2.
        rule: As for `Puzzle`.
        memory: The bytes that a search may use.
    """
    sizes, lengths = _convert.ends("disks", disks), None if length is None else _convert.ends("length", length)
    kind = {"disks": sizes, "length": lengths, "split": split, "prompt": prompt, "towers": bool(towers)}
    count, seed = _convert.whole("count", count, 32), _convert.whole("seed", seed, 64)
    chunks = _native.generate(count, seed, _convert.rules(pegs, rule), kind, _convert.memory(memory))
    return [_convert.with_integers(record) for chunk in chunks for record in json.loads(chunk)]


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
    Many are any iterable of dicts, or the rows of a pandas, Polars or Arrow table.

    Args:
        pick: Which of several equally marked lists counts.
    """
    if (record := _convert.row(records)) is not None:
        [report] = _grade([record], pick)
        if "error" in report:
            raise ValueError(report["error"])
        return report
    if isinstance(records, (str, bytes)):
        raise ValueError("a record is a dict, with the model's text as its `response`")
    reports: list[dict[str, Any]] = []
    remaining = iter(_convert.rows(records))
    while batch := list(islice(remaining, _BATCH)):
        reports += _grade(batch, pick)
    return reports


def _grade(items: list[Any], pick: str) -> list[dict[str, Any]]:
    records = [_convert.row(item) for item in items]
    graded = iter(json.loads(_native.grade([_line(record) for record in records if record is not None], pick)))
    return [
        {"id": None, "error": f"a record is a dict, not {type(item).__name__}"}
        if record is None
        else _convert.with_integers(next(graded)) | {"id": record.get("id")}
        for item, record in zip(items, records)
    ]


def _line(record: Mapping[str, Any]) -> str:
    needed = {key: record[key] for key in ("pegs", "rule", "start", "goal", "response") if key in record}
    return _convert.dumps(needed | {"shortest": _convert.stated_length(record.get("shortest"))})
