import json
import subprocess
import sys
from pathlib import Path

import datasets
import pandas
import pytest
from hanoitower import Puzzle, Reward, dataset, generate, grade, summarize

KINDS = [
    {"disks": (3, 5)},
    {"disks": (64, 200), "rule": "adjacent"},
    {"disks": 4, "pegs": 4, "rule": [("A", "B"), ("B", "C"), ("C", "D"), ("D", "A"), ("A", "C")]},
]

EXAMPLE = Path(__file__).parents[3] / "examples/grade_on_ray.py"
# Ray gives its own processes a fixed time to start, which a busy machine can miss. Only that is tried again.
RAY_DID_NOT_START = 75
ON_TWO_WORKERS = f"""
import ray, runpy, sys, traceback
try:
    ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=200 << 20)
except Exception:
    traceback.print_exc()
    sys.exit({RAY_DID_NOT_START})
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def respond(row, index):
    """The first rows have no fault and no hint, so Arrow cannot learn those types from them."""
    moves = Puzzle.from_record(row).solve()[:40]
    lines = "".join(f"Move {disk} from {source} to {target}\n" for disk, source, target in moves)
    return {"response": f"<answer>{lines}{lines if index > 9 else ''}</answer>"}


@pytest.fixture(scope="module")
def rows():
    return datasets.concatenate_datasets([dataset(6, seed=1, **kind) for kind in KINDS])


def test_one_schema_survives_parquet_and_pandas(rows, tmp_path):
    assert rows.column_names == ["id", "disks", "prompt", "puzzle"]
    assert dataset(0, disks=3).features == rows.features
    rows.to_parquet(tmp_path / "rows.parquet")
    back = datasets.Dataset.from_pandas(pandas.read_parquet(tmp_path / "rows.parquet"))
    assert back.to_list() == rows.to_list()
    records = [record for kind in KINDS for record in generate(6, seed=1, **kind)]
    assert [Puzzle.from_record(row).to_record(prompt="lines") for row in back] == records


@pytest.mark.parametrize("how", [{}, {"batched": True, "batch_size": 4}, {"num_proc": 2}], ids=repr)
def test_map_grade_gives_one_schema_too(rows, tmp_path, how):
    answered = rows.map(respond, with_indices=True)
    graded = answered.map(grade, writer_batch_size=2, **how)
    graded.to_parquet(tmp_path / "graded.parquet")
    frame, reports = pandas.read_parquet(tmp_path / "graded.parquet"), grade(answered)
    assert list(frame["verdict"]) == [report["verdict"] for report in reports]
    assert {"optimal", "unfinished", "illegal"} <= set(frame["verdict"])
    assert [int(length) for length in frame["shortest"]] == [report["shortest"] for report in reports]
    assert summarize(graded) == summarize(frame) == summarize(reports)
    assert list(frame["reward"]) == Reward(move_limit=None)(completions=answered["response"], **answered[:])


def test_the_bare_module_imports_nothing_but_the_standard_library():
    program = "import sys; before = set(sys.modules); import hanoitower; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"hanoitower"}


def test_ray_gives_the_same_reports(rows, tmp_path, monkeypatch):
    records = [
        row | {"id": str(index)} for index, row in enumerate(rows.map(respond, with_indices=True).to_list() * 60)
    ]
    records += [record | {"response": None} for kind in KINDS for record in generate(2, **kind)] + [{"id": "bad"}]
    (tmp_path / "answers.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    # Without this file Ray asks the clouds' metadata services where it runs, even when it reports nothing.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    command = [sys.executable, "-c", ON_TWO_WORKERS, EXAMPLE, tmp_path / "answers.jsonl", tmp_path / "out", "2"]
    statuses = (subprocess.run(command, timeout=600).returncode for _ in range(4))
    assert next(status for status in statuses if status != RAY_DID_NOT_START) == 0
    reports = pandas.read_parquet(tmp_path / "out")
    expected = grade(records, flat=True)
    assert sorted(zip(reports["id"], reports["report"])) == sorted((row["id"], row["report"]) for row in expected)
