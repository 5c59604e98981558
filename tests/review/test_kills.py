import subprocess
import sys

from alignments import ROOT


def test_a_kill_during_any_kind_of_work_loses_nothing_that_was_done():
    # In a process of its own, because forking is unsafe beside the other tests' threads.
    command = [sys.executable, ROOT / "benchmarks/kills.py", "25"]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    assert sum(int(kills) for _, kills, _ in rows) == 25
    assert {lost for _, _, lost in rows} == {"0"}
