"""The lab notebook runs from top to bottom, and its solutions say what their code prints."""

import re
from pathlib import Path

import nbformat
from nbclient import execute

LAB = Path(__file__).parents[2] / "examples" / "lab.ipynb"


def test_the_lab_runs_and_its_solutions_are_true():
    notebook = nbformat.read(LAB, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    outputs = [output for cell in execute(notebook, timeout=120).cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    printed = "".join(output.get("text", "") for output in outputs)
    for claim in [
        "lasso 0.59 [1.41 0.01]",
        "lasso 0.6 [1.4 0. ]",
        "lasso 2 [0. 0.]",
        "[1.58 0.18]",
        "lasso [1.2 0. ] agrees: True",
        "ridge [1.11 0.33] agrees: True",
        "['sex', 'bmi', 'bp', 's3', 's5'] 5% more error",
        "ridge keeps 10",
    ]:
        assert claim in printed
    (lasso, se), (ridge, _) = (map(int, pair) for pair in re.findall(r"MSE (\d+) ± (\d+)", printed))
    assert abs(lasso - ridge) < se / 5
