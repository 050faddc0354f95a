"""Each scene's answer is true of the view that reveals it."""

import numpy as np
import pytest
from showing import shown, value

from shrinkage_app.course.scenes import steps
from shrinkage_core import datasets, elastic_net

STEPS = {step.id: step for step in steps()}


def before_and_after(scene):
    return STEPS[scene], STEPS[f"{scene}-answer"]


def updates(scene, output):
    return [shown(step.page, step.query, output) for step in before_and_after(scene)]


@pytest.mark.parametrize(
    ("scene", "zeros"),
    [("first-zero", [0, 1]), ("zero-area", [1, 1]), ("ridge-round", [1, 0]), ("inside", [0, 0])],
)
def test_scenes_on_the_plane(scene, zeros):
    solutions = [step.settings.solve() for step in before_and_after(scene)]
    assert [int(solution.coef[1] == 0) for solution in solutions] == zeros
    assert (solutions[1].lam == 0) == (scene == "inside")


@pytest.mark.parametrize(("scene", "kept"), [("true-three", [0, 2, 5]), ("too-little", [0, 1, 2, 3, 4, 5])])
def test_scenes_on_the_paths(scene, kept):
    data = datasets.six_inputs()
    assert (
        np.flatnonzero(
            elastic_net(data.X, data.y, l1_ratio=1, lambdas=[STEPS[f"{scene}-answer"].settings.lam]).coef
        ).tolist()
        == kept
    )


@pytest.mark.parametrize(
    ("scene", "output", "slot", "texts"),
    [
        ("biased-wins", "samples", "error", ["3.60", "2.31"]),
        ("too-much", "samples", "bias", ["0.56", "8.41"]),
        ("greedy-trap", "searches", "best_inputs", ["x₃", "x₁, x₂"]),
        ("subset-jumps", "rules", "subset3", ["1.30", "0"]),
        ("weak-components", "components", "least_kept", ["100%", "9%"]),
        ("no-corners", "lq", "lq2", ["0", "0.05"]),
        ("no-corners", "lq", "net2", ["0", "0"]),
        ("residual-decides", "least_angle", "mover", ["x₁", "x₃"]),
    ],
)
def test_scenes_that_a_readout_answers(scene, output, slot, texts):
    assert [update.text[slot] for update in updates(scene, output)] == texts


@pytest.mark.parametrize(
    ("scene", "output", "group", "cases"),
    [
        ("sparse-or-dense", "contest", "winner", ["lasso", "ridge"]),
        ("greedy-trap", "searches", "missed", ["backward", "forward-backward"]),
        ("twins", "twins", "twin", ["first", "second"]),
    ],
)
def test_scenes_that_a_sentence_answers(scene, output, group, cases):
    assert [update.cases[group] for update in updates(scene, output)] == cases


def test_s3_returns_with_the_other_sign():
    rows = [
        {row[0]: row for row in it.tables["lar-values"]["rows"]}["s3"] for it in updates("zero-returns", "least_angle")
    ]
    assert value(rows[0][1]) < value(rows[0][-1]) == 0 < value(rows[1][-1])


def test_scenes_on_choosing_lambda():
    data = datasets.tibshirani()
    fit = elastic_net(data.X, data.y, l1_ratio=1, cv=10, seed=0)
    assert fit.df[fit.index_min_mse] - fit.df[fit.index_1se] == 1
    data = datasets.thousand_inputs()
    ridge, lasso = (elastic_net(data.X, data.y, l1_ratio=share, cv=10, seed=0) for share in (0, 1))
    kept = lasso.coef[:, lasso.index_min_mse] != 0
    assert kept[data.truth != 0].all() and kept.sum() > 20 and lasso.mse.min() < ridge.mse.min() / 5
