"""Grades JSON Lines records on a Ray cluster, and writes a flat report for each to Parquet.

Usage: python examples/grade_on_ray.py ANSWERS REPORTS [WORKERS]
Both are files or folders that every node can reach. Each node needs `hanoitower`.
"""

from __future__ import annotations

import json
import sys
from typing import Any

import hanoitower
import pyarrow
import ray

# A batch of long answers must fit a worker's memory.
BATCH = 256


def parse(line: str) -> Any:
    """A line that is no JSON stays text, and gets a report with an `error`."""
    try:
        return json.loads(line)
    except ValueError:
        return line


class Grader:
    def __call__(self, lines: pyarrow.Table) -> pyarrow.Table:
        reports = hanoitower.grade(map(parse, lines["text"].to_pylist()), flat=True)
        return pyarrow.Table.from_pylist([report | {"id": str(report["id"])} for report in reports])


def grade(answers: str, reports: str, workers: int) -> None:
    # Records travel as lines of text, since `rule` and `response` have no one type in Arrow.
    lines = ray.data.read_text(answers, override_num_blocks=4 * workers)
    pool = ray.data.ActorPoolStrategy(size=workers)
    # Less than a whole core each leaves room to read and write, even where there is only one core a worker.
    graded = lines.map_batches(Grader, batch_format="pyarrow", batch_size=BATCH, compute=pool, num_cpus=0.5)
    graded.write_parquet(reports)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    grade(sys.argv[1], sys.argv[2], workers=int(sys.argv[3]) if sys.argv[3:] else 2)
