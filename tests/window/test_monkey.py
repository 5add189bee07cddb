import json
import subprocess
import sys
from pathlib import Path


def test_a_short_run_finds_no_fault():
    command = [sys.executable, "-m", "tests.monkey", "--actions", "600"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert sum(json.loads(done.stdout)["actions"].values()) == 600
