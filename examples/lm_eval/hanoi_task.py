"""The two functions that hanoi.yaml gives to lm-evaluation-harness."""

from __future__ import annotations

from typing import Any

import hanoitower


def load(count: int, disks: tuple[int, int], seed: int, **_metadata: object) -> dict[str, Any]:
    return {"test": hanoitower.dataset(count, disks=disks, seed=seed, split="test")}


def score(row: dict[str, Any], outputs: list[str]) -> dict[str, float]:
    report = hanoitower.grade(row | {"response": outputs[0]})
    return {"solved": report["solved"], "optimal": report["verdict"] == "optimal", "reward": report["reward"]}
