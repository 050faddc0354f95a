"""The built-in questions: their cover, each numeric answer against a fit to data, and each task."""

from collections import Counter
from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Lasso, Ridge

import shrinkage_core as core
from shrinkage_app import quiz
from shrinkage_app.authoring.faults import Report, listing
from shrinkage_app.course import PAGES, shell
from shrinkage_app.framework.resources import ASSETS
from shrinkage_app.quiz.links import links
from shrinkage_core.splits import make_splits

QUESTIONS = list(quiz.bank().questions.values())
CHOICES, NUMBERS, TASKS = ([it for it in QUESTIONS if it.kind == kind] for kind in ("choice", "number", "task"))
each = partial(pytest.mark.parametrize, "question", ids=lambda question: question.id)

CONFUSIONS = {
    "why lasso gives zeros": "why-zeros",
    "ridge is zero only in passing": "ridge-wrong-sign",
    "single coefficients can grow or flip": "as-lambda-grows",
    "a zero need not stay zero": "leave-and-return",
    "lasso may keep useless inputs": "true-three",
    "units decide what is penalised": "units",
    "the intercept is spared": "intercept",
    "the residual decides who enters": "who-enters",
    "twins are unstable": "dropped-twin",
    "lasso keeps at most N": "more-inputs-than-rows",
    "thresholding needs orthogonal inputs": "correlated-threshold",
    "one standard error is a taste": "one-standard-error",
    "the folds are random": "two-runs",
    "refitting undoes the shrinkage": "refit",
    "libraries scale differently": "libraries-disagree",
}


def test_the_questions_cover_every_chapter_kind_and_confusion():
    assert next(it for it in QUESTIONS if it.chapter == "main").id == "thousand-features"
    chapters = Counter(question.chapter for question in QUESTIONS)
    assert list(chapters) == [name for name in PAGES if name in chapters] and len(chapters) >= 6
    assert min(chapters.values()) >= 4 and min(map(len, [CHOICES, NUMBERS, TASKS])) >= 5 and len(QUESTIONS) >= 30
    assert set(CONFUSIONS.values()) <= {question.id for question in QUESTIONS}


@pytest.mark.parametrize("name", PAGES)
def test_each_chapter_ends_with_its_own_questions_and_the_quiz_has_all(name):
    html = shell(PAGES[name]).html({})
    shown = [question for question in QUESTIONS if f'data-question="{question.id}"' in html]
    assert shown == [question for question in QUESTIONS if name in (question.chapter, "quiz")]


@each(QUESTIONS)
def test_it_passes_the_checks_that_a_lecturers_file_gets(question):
    question.check(report := Report("questions.toml", []))
    assert listing(report.faults) == ""


@each(CHOICES)
def test_every_option_links_to_a_figure(question):
    assert all(any(link.fragment for link in links(option.why)) for option in question.options)


def test_neither_place_nor_length_gives_the_right_option_away():
    places = Counter([option.right for option in question.options].index(True) for question in CHOICES)
    assert len(places) == 4 and max(places.values()) <= len(CHOICES) / 3
    assert sum(max(it.options, key=lambda option: len(option.text)).right for it in CHOICES) <= len(CHOICES) / 3
    for question in CHOICES:
        lengths = [len(option.text) for option in question.options]
        assert max(lengths) <= 1.5 * min(lengths), question.id


def data_with(ols, rho=0.0, rows=20):
    """Standardised inputs with exactly this correlation, and a response with exactly this least-squares fit."""
    noise = np.random.default_rng(0).standard_normal((rows, len(ols) + 1))
    basis = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(rows)
    X = basis[:, 1:] @ np.linalg.cholesky(core.datasets.chain_correlation(len(ols), rho)).T
    return X, X @ ols + basis[:, 0]


def add_up_the_squares(a, b, c):
    return np.linalg.norm([a, b, c]) ** 2


def smallest_zeroing_lambda(b):
    return core.lasso(*data_with([b])).lambdas.max()


def soft_threshold(b, lam):
    return Lasso(alpha=lam).fit(*data_with([b])).coef_[0]


def least_squares_error(rows, noise):
    result = core.bias_variance(l1_ratio=0, lambdas=[0], rows=int(rows), noise=noise)
    return result.test_error[0]


def keep_two(a, b, c):
    return core.best_subset(*data_with([a, b, c, -0.6, 0.3]), max_size=2).coef[:, 2].sum()


def degrees_of_freedom(wide, narrow, lam):
    X, _ = data_with([1, 1], rho=wide - 1)
    assert np.linalg.eigvalsh(X.T @ X / len(X)) == pytest.approx([narrow, wide])
    return np.trace(X @ np.linalg.solve(X.T @ X + len(X) * lam * np.eye(2), X.T))


def textbook_lambda(rows, lam):
    """At the minimum of RSS + λΣ|β|, the RSS falls at the rate λ along a positive coefficient."""
    X, y = data_with([3], rows=int(rows))
    return 2 * X[:, 0] @ (y - Lasso(alpha=lam).fit(X, y).predict(X))


def one_descent_step(rho, lam, held):
    X, y = data_with([2, 1], rho)
    return Lasso(alpha=lam).fit(X[:, :1], y - held * X[:, 1]).coef_[0]


def intercept(lam, before, shift):
    X, y = data_with([2, 1], 0.5)
    first, second = (Ridge(alpha=len(y) * lam).fit(X, y + added).predict(X[:1])[0] for added in (0, shift))
    return before + second - first


def training_rows(folds, rows):
    return make_splits(int(folds), 1, 0, np.ones(int(rows), bool))[0].training_size(rows)


def cp_value(size, rss, rows, variance):
    by_size = np.append(np.full(19, rss), variance * (rows - 20))
    return core.size_criteria(by_size, rows=int(rows), inputs=19).cp[int(size)]


@each(NUMBERS)
def test_the_answer_is_what_a_fit_gives_and_is_marked_so(question):
    independently = globals()[question.id.replace("-", "_")]
    draws = question.draws
    assert len(draws) >= 16
    for index in np.random.default_rng(0).permutation(len(draws))[:25]:
        given, truth = draws[index], independently(**draws[index])
        assert question.answer(given) == pytest.approx(truth, abs=1e-8)
        for typed, right in [(f"{truth:.2f}", True), (f"{truth:.4f}".replace(".", ","), True), (truth + 0.02, False)]:
            assert question.mark(given, str(typed), "quiz")["right"] is right


@each(NUMBERS)
def test_each_listed_mistake_is_recognised(question):
    for mistake in question.mistakes:
        wanted = str(quiz.to_html(mistake.why, "quiz"))
        marks = (question.mark(it, f"{mistake.formula(it):.6f}", "quiz") for it in question.draws)
        assert any(marked["feedback"][0] == wanted and not marked["right"] for marked in marks)


@each(NUMBERS)
def test_numbers_are_drawn_afresh_and_can_be_had_again(question):
    last, seen = {}, set()
    for _ in range(20):
        posed = question.pose(last, True, "quiz")
        assert posed["given"] != last and "{{" not in posed["ask"]
        last = posed["given"]
        assert question.pose(last, False, "quiz") == posed
        seen.add(question.answer(last))
    assert len(seen) > 3


def attempts(task):
    if task.move == "lam":
        return [{"lam": float(lam)} for lam in np.geomspace(0.01, 10, 40)]
    return [{"b1": float(b1), "b2": float(b2)} for b1, b2 in np.random.default_rng(1).uniform(-3, 3, (80, 2))]


@each(TASKS)
def test_a_task_starts_unsolved_and_can_be_solved(question):
    start = question.settings({})
    at_start = {field: getattr(start, field) for field in question.solution}
    assert not question.mark(at_start, "", "quiz")["right"]
    assert question.mark(question.solution, "", "quiz")["right"]
    (link,) = links(f"[a solution]({question.solution_link})")
    linked, notes = PAGES[link.path.strip("/") or "main"].settings.from_link(link.query)
    assert not notes and linked.to_browser() == question.settings(question.solution).to_browser()


def test_tasks_on_the_thresholds_and_on_cross_validation_by_hand():
    rules, simple = (quiz.bank().find(name) for name in ("ridge-shrinks-more", "fewer-within-one-se"))
    # b/1.8 = b − 0.8 at b = 1.8.
    assert [rules.mark({"b1": b}, "", "quiz")["right"] for b in (-2, 0.5, 1.7, 1.9)] == [True, False, False, True]
    data = core.datasets.diabetes()
    fit = core.lasso(data.X, data.y, cv=10)
    wanted = (fit.nonzero <= 7) & (np.arange(len(fit.lambdas)) <= fit.index_1se)
    assert [simple.mark({"lam": float(lam)}, "", "quiz")["right"] for lam in fit.lambdas] == wanted.tolist()


@each([task for task in TASKS if task.move in ("dot", "lam")])
def test_a_task_is_marked_as_scikit_learns_fit_would_be_and_every_miss_is_explained(question):
    verdicts = []
    for moved in attempts(question):
        settings, six = question.settings(moved), core.datasets.six_inputs()
        X, y = data_with([settings.b1, settings.b2], settings.rho) if question.move == "dot" else (six.X, six.y)
        model = ElasticNet(settings.lam, l1_ratio=settings.l1_ratio, tol=1e-12, max_iter=10**5)
        coef = (model if settings.l1_ratio else Ridge(len(y) * settings.lam)).fit(X, y).coef_
        found = {**moved, "lam": settings.lam, "kept": np.count_nonzero(coef)}
        found |= {f"beta{number}": value for number, value in enumerate(coef, 1)}
        marked = question.mark(moved, "", "quiz")
        assert marked["right"] == bool(question.goal(found))
        assert marked["right"] or not marked["feedback"][0].startswith("Try again")
        verdicts.append(marked["right"])
    assert 0 < np.mean(verdicts) < 0.5


def test_the_objective_that_the_feedback_names_halves_the_threshold():
    assert "That is the rule for RSS/N + λΣ|β|." in (ASSETS / "chapters" / "main" / "questions.toml").read_text(
        encoding="utf-8"
    )
    (X, y), lam, tried = data_with([2]), 0.8, np.linspace(0, 2, 201)
    objective = np.mean((y[:, None] - X * tried) ** 2, axis=0) + lam * tried
    assert tried[objective.argmin()] == pytest.approx(2 - lam / 2)
