import os
import subprocess
import sys
from pathlib import Path

from tests.gui.census import ALLOWED, leaks


def test_a_short_random_walk_meets_no_fault_or_hang():
    command = [sys.executable, "-m", "tests.gui.walk", "--actions", "150", "--seed", "1"]
    environment = os.environ | {"NUMBA_THREADING_LAYER": "workqueue"}
    walk = subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True)
    assert walk.returncode == 0, walk.stdout + walk.stderr
    assert "150 actions on" in walk.stdout


def test_steady_growth_is_a_leak_and_imports_are_not():
    still = dict.fromkeys(ALLOWED, 0)
    censuses = [still | {"Qt objects": 100 * i, "MB in use": 150 * min(i, 4), "modules": min(i, 4)} for i in range(8)]
    assert leaks(censuses) == {"Qt objects": 100}
