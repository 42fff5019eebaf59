"""Between Python's values and the text that the native half takes and gives."""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Union

from . import _native

Pegs = Union[int, str, Sequence[Union[str, int]]]
Rule = Union[str, Sequence[Sequence[Union[str, int]]]]
Position = Union[str, int, Sequence[Sequence[int]]]
Span = Union[int, tuple[int, int], range]

PUZZLE_KEYS = ("pegs", "rule", "start", "goal")
# The keys of a report that hold numbers of any size, which JSON has as text.
LENGTHS = ("shortest", "remaining", "stated_total")


def whole(name: str, value: int, bits: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if number < 0:
        raise ValueError(f"{name} cannot be negative")
    if bits is not None and number >> bits:
        raise ValueError(f"{name} must be below 2**{bits}")
    return number


def ends(name: str, value: Span) -> tuple[int, int]:
    """The lowest and the highest number of a span."""
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise ValueError(f"{name} cannot be {value}: a range must have a step of 1, and not be empty")
        return whole(name, value[0]), whole(name, value[-1])
    if not isinstance(value, (tuple, list)):
        return whole(name, value), whole(name, value)
    if len(value) != 2:
        raise ValueError(f"{name} is a number, a range or (low, high), not {len(value)} numbers")
    return whole(name, value[0]), whole(name, value[1])


def row(value: Any) -> Mapping[str, Any] | None:
    """The value as one record, if it is one: a mapping, a named tuple, or a row of a pandas DataFrame."""
    if isinstance(value, Mapping):
        return value
    if hasattr(value, "_asdict"):
        return {key: None if _is_nan(item) else item for key, item in value._asdict().items()}
    if hasattr(value, "notna") and value.ndim == 1 and ("pegs" in value.index or "puzzle" in value.index):
        return dict(_without_nan(value).to_dict())
    return None


def rows(table: Any) -> Iterable[Any]:
    """The rows of a pandas, Polars or Arrow table, which itself iterates over columns. Other iterables stay."""
    if hasattr(table, "notna") and table.ndim == 2:
        table = _without_nan(table).to_dict("records")
    elif hasattr(table, "to_dicts"):
        table = table.to_dicts()
    elif hasattr(table, "to_pylist"):
        table = table.to_pylist()
    iterable: Iterable[Any] = table
    return iterable


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _without_nan(data: Any) -> Any:
    """pandas marks a gap as NaN, which JSON does not have."""
    return data.astype(object).where(data.notna(), None)


def stated_length(value: object) -> object:
    """A record's `shortest`. A column with a gap or a huge number in it holds floats, which may be rounded."""
    if isinstance(value, float) and value.is_integer():
        value = int(value) if value < 2**53 else None
    return _native.digits(value) if isinstance(value, int) and value >= 0 else value


def move_limit(value: int | str | None) -> str | None:
    return value if value is None or isinstance(value, str) else str(whole("move_limit", value, 64))


def thinking_end(value: str | None) -> str | None:
    if value == "":
        raise ValueError("thinking_end cannot be empty; give None for no such mark")
    return value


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
    """Data sets hand out NumPy's values, and chat clients Pydantic's. The library refuses anything else."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else {"type": type(value).__name__}


def with_integers(record: dict[str, Any]) -> dict[str, Any]:
    for key in LENGTHS:
        if record.get(key) is not None:
            record[key] = _native.integer(record[key])
    return record
