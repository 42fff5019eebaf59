"""Between Python's values and the text that the native half takes and gives."""

from __future__ import annotations

import json
import operator
from collections.abc import Sequence
from typing import Any, Union

from . import _native

Pegs = Union[int, str, Sequence[Union[str, int]]]
Rule = Union[str, Sequence[Sequence[Union[str, int]]]]
Position = Union[str, int, Sequence[Sequence[int]]]


def whole(name: str, value: int, bits: int | None = None) -> int:
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} cannot be negative")
    if bits is not None and number >> bits:
        raise ValueError(f"{name} must be below 2**{bits}")
    return number


def memory(value: int | None) -> int | None:
    return None if value is None else whole("memory", value, 64)


def rules(pegs: Pegs | None, rule: Rule) -> _native._Rules:
    names = None if pegs is None else str(pegs) if isinstance(pegs, (int, str)) else [str(name) for name in pegs]
    if isinstance(rule, str):
        return names, rule
    if any(len(arc) != 2 for arc in rule):
        raise ValueError("each arc of a rule is a pair of pegs")
    return names, [(str(arc[0]), str(arc[1])) for arc in rule]


def position(value: Position | None) -> str | None:
    return None if value is None else str(value) if isinstance(value, (int, str)) else dumps(value)


def dumps(value: object) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: Any) -> object:
    """Data sets hand out NumPy's arrays and numbers. Anything else is left for the library to refuse."""
    return value.tolist() if hasattr(value, "tolist") else {"type": type(value).__name__}


def with_integers(record: dict[str, Any]) -> dict[str, Any]:
    for key in ("shortest", "remaining", "stated_total"):
        if record.get(key) is not None:
            record[key] = _native.integer(record[key])
    return record
