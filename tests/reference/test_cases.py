"""`mlexplorer run` against values from independent implementations."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from mlexplorer.cli import main

ROOT = Path(__file__).parents[2]
CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))


def assert_agrees(got, wanted):
    if isinstance(wanted, dict) and "about" in wanted:
        np.testing.assert_allclose(got, wanted["about"], rtol=1e-6, atol=wanted["within"])
    elif isinstance(wanted, dict) and wanted.keys() & {"at_least", "at_most"}:
        assert wanted.get("at_least", got) <= got <= wanted.get("at_most", got)
    elif isinstance(wanted, dict):
        assert got == pytest.approx(wanted, rel=1e-6, abs=1e-9)
    elif np.asarray(wanted).dtype.kind == "U":
        assert got == wanted
    else:
        assert np.shape(got) == np.shape(wanted)
        np.testing.assert_allclose(got, wanted, rtol=1e-6, atol=1e-9)


def found_at(value, keys):
    if not keys:
        return [value]
    if keys[0] == "*":
        return list(value.values())
    return found_at(value[int(keys[0]) if isinstance(value, list) else keys[0]], keys[1:])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, capsys):
    arguments = [f"--data={ROOT / path}" for path in case.get("data", ())]
    arguments += [f"--set={name}={json.dumps(v)}" for name, v in case.get("set", {}).items()]
    status = main(["run", case["topic"], "--json", *arguments])
    printed = capsys.readouterr()
    if "refused" in case:
        assert status == 2 and re.search(case["refused"], printed.err, re.IGNORECASE)
        return
    assert status == 0, printed.err
    for path, wanted in case["expect"].items():
        found = found_at(json.loads(printed.out), path.split("."))
        assert found
        for got in found:
            assert_agrees(got, wanted)
