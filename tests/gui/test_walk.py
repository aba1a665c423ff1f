import os
import subprocess
import sys
from pathlib import Path


def test_a_short_random_walk_meets_no_fault_or_hang():
    command = [sys.executable, "-m", "tests.gui.walk", "--actions", "150", "--seed", "1"]
    environment = os.environ | {"NUMBA_THREADING_LAYER": "workqueue"}
    walk = subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True)
    assert walk.returncode == 0, walk.stdout + walk.stderr
    assert "150 actions on" in walk.stdout
