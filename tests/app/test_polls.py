"""What Python does for a live room: prompts with no answer, verdicts in batches, the class's samples, scenes' polls."""

import json
from urllib.error import HTTPError

import numpy as np
import pytest
from serving import fetch
from sklearn.linear_model import Lasso

from shrinkage_app.chapters.why.class_samples import class_samples
from shrinkage_app.course import in_use, polls, shell
from shrinkage_app.course.scenes import built_in, read_scenes
from shrinkage_app.figures.scales import STOPS
from shrinkage_app.framework.errors import UserError
from shrinkage_app.framework.wire import to_json
from shrinkage_app.quiz import bank
from shrinkage_app.quiz.actions import judge
from shrinkage_app.quiz.moves import MOVES
from shrinkage_core import bias_variance

QUESTIONS = list(bank().questions.values())
SCENE = '[[scene]]\nid = "mine"\nquestion = "Which?"\nanswer = "That."\n'


def test_no_prompt_holds_its_answer():
    asked = [("scene", it.id, {}) for it in built_in() if not it.ask]
    asked += [("question", it.id, it.draws[0] if it.kind == "number" else {}) for it in QUESTIONS]
    for what in asked:
        prompt, answer = to_json(polls.prompt(in_use(), *what)).decode(), polls.answer(in_use(), *what)
        assert '"right":' not in prompt and '"solution":' not in prompt and "data-right" not in prompt
        assert answer["paragraphs"] and not any(to_json(it).decode()[1:-1] in prompt for it in answer["paragraphs"])
        assert answer["right"] is None or answer["right"] in prompt


def test_a_dot_is_right_just_where_lassos_optimality_conditions_say():
    dots = np.random.default_rng(0).uniform(-3, 3, (300, 2)).round(3)
    rho, lam = 0.3, 0.8
    first, second = (dots @ [[1, rho], [rho, 1]]).T
    beta1 = np.sign(first) * np.maximum(abs(first) - lam, 0)
    assert judge("drag-to-zero", {}, dots.tolist()) == list((beta1 != 0) & (abs(second - rho * beta1) <= lam))


@pytest.mark.parametrize("task", [it for it in QUESTIONS if it.kind == "task"], ids=lambda it: it.id)
def test_a_batch_is_judged_as_each_answer_is_marked(task):
    attempts = [task.solution, *MOVES[task.move].everywhere(task.settings({}))]
    verdicts = judge(task.id, {}, [list(it.values()) for it in attempts])
    assert verdicts == [task.mark(it, "", "quiz")["right"] for it in attempts] and verdicts[0]


def test_nonsense_is_wrong_and_spoils_no_other_verdict():
    nonsense = [None, 3, [2], ["x", 0], [99, 0], [None, 0], [True, 0], [{}, 0]]
    assert judge("drag-to-zero", {}, [*nonsense, [2, 0.2]]) == [False] * len(nonsense) + [True]
    question = next(it for it in QUESTIONS if it.kind == "number")
    answer = question.answer(given := question.draws[0])
    assert judge(question.id, given, [answer, answer + 9, "x", None]) == [True, False, False, False]
    with pytest.raises(UserError, match="At most"):
        judge("drag-to-zero", {}, [[0, 0]] * 401)


def test_a_new_sample_is_the_fit_to_that_seeds_noise():
    result, at = bias_variance(lambdas=STOPS, samples=9), list(STOPS).index(0.25)
    for seed, drawn in zip([5, 2**32 - 1], class_samples({"penalty": "lasso"}, [5, 2**32 - 1]), strict=True):
        y = result.X @ result.truth + 3 * np.random.default_rng(seed).standard_normal(20)
        assert drawn["ols"] == pytest.approx(np.linalg.lstsq(result.X, y)[0][:2], abs=0.006)
        assert drawn["shrunken"][at] == pytest.approx(Lasso(0.25, tol=1e-10).fit(result.X, y).coef_[:2], abs=0.006)
    with pytest.raises(UserError, match="whole number"):
        class_samples({}, [-1])


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('link = "/#geometry"\nchoices = [1, 2]\nright = 2', None),
        ('link = "/#path"\nguess = "λ"', None),
        ('link = "/why#figure-clouds"\nsamples = true', None),
        ('link = "/#geometry"\nchoices = ["a", "a"]', "all different"),
        ('link = "/#geometry"\nchoices = ["a", "b"]\nright = "c"', "one of the choices"),
        ('link = "/#geometry"\nguess = "lam"', "no figure here has a cursor"),
        ('link = "/#path"\nguess = "nothing"', "a field of /"),
        ('link = "/#path"\nguess = "lam"\nchoices = ["a", "b"]', "one thing"),
        ('link = "/#geometry"\nsamples = true', "Figure 12.1"),
    ],
)
def test_a_scenes_poll_is_checked(tmp_path, lines, complaint):
    (path := tmp_path / "scenes.toml").write_text(SCENE + lines, encoding="utf-8")
    scenes = read_scenes(path, faults := [], [], lambda page: shell(page).before)
    assert (len(scenes), len(faults)) == ((0, 1) if complaint else (1, 0))
    assert not complaint or complaint in str(faults[0])


def test_what_a_phone_is_served_holds_no_text_of_the_lesson(server):
    served = "".join(fetch(server.url + it).body.decode() for it in ["join", "join/ACDEFH", "join/figures/main?lam=0"])
    assert 'data-figure="plane"' in served
    assert not any(it in served for it in ["data-right", "data-option", 'class="prose"', "first-zero"])
    assert json.loads(fetch(server.url + "join/scene/first-zero").body)["hide"] == ["plane/trail"]
    for missing in ["join/scene/nothing", "join/question/nothing", "join/question/why-zeros?given=%7B"]:
        with pytest.raises(HTTPError, match="404"):
            fetch(server.url + missing)
