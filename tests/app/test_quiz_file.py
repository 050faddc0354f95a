"""A lecturer's question file, and what students type."""

import re
from pathlib import Path

import pytest

from shrinkage_app import quiz
from shrinkage_app.commands.main import main
from shrinkage_app.framework.errors import UserError
from shrinkage_app.quiz import bank
from shrinkage_app.quiz.formulas import FUNCTIONS, Formula
from shrinkage_app.quiz.marking import readings

MANUAL = (Path(__file__).parents[2] / "docs" / "quiz.md").read_text(encoding="utf-8")
CHOICE, NUMBER, TASK = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def add(tmp_path):
    def add_text(text, encoding="utf-8"):
        (path := tmp_path / "week.toml").write_bytes(text.encode(encoding))
        quiz.add_file(path)

    yield add_text
    bank._bank.cache_clear()


def test_the_manuals_examples_are_asked_and_marked(add):
    add(CHOICE + NUMBER + TASK)
    assert quiz.sections("main")[0].questions[-1].id == "budget-or-price"
    assert [it.id for it in quiz.sections("quiz")[-1].questions] == ["ridge-share", "only-the-second"]
    number, task, given = quiz.find("ridge-share"), quiz.find("only-the-second"), {"b": 1.8, "lam": 0.5}
    assert quiz.mark(number, given, "1,2", "quiz")["right"]
    first, second = quiz.mark(number, given, "1.3", "main")["feedback"]
    assert first == "That is lasso’s rule." and second.startswith("The answer is 1.2. ")
    assert 'href="./?penalty=ridge&amp;rho=0&amp;b1=1.8&amp;lam=0.5#thresholds" data-settings=' in second
    assert quiz.mark(task, {"b1": 0.3, "b2": -2}, "", "quiz")["right"]
    assert quiz.mark(task, {"b1": 0, "b2": 0}, "", "quiz")["feedback"][0].startswith("Now both are 0.")


def test_a_built_in_id_replaces_that_question(add):
    count = len(quiz.questions())
    add(CHOICE.replace("budget-or-price", "thousand-features"))
    assert len(quiz.questions()) == count and "inside the budget" in quiz.questions()[0].ask


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(add, encoding):
    text = CHOICE.replace("Infinite", "Très grand").replace('chapter = "main"', 'Chapter = "/Why"').replace('"0"', "0")
    add(text.replace("\n", "\r\n"), encoding)
    question = quiz.find("budget-or-price")
    assert question.chapter == "why" and [option.text for option in question.options] == ["0", "Très grand"]


@pytest.mark.parametrize(
    ("good", "old", "new", "cause"),
    [
        (CHOICE, "right = true", "", "exactly one option must have right = true"),
        (CHOICE, "right = true", 'right = "yes"', "option 1: right must be true or false"),
        (CHOICE, "right = true", "rigth = true", "Did you mean “right”?"),
        (CHOICE, "right = true", "right = True", "not valid TOML"),
        (CHOICE, '"Infinite"', '"0"', "same text"),
        (CHOICE, '"Infinite"', '" "', "option 2: text is empty"),
        (CHOICE, "ask =", "# ask =", "ask is missing"),
        (CHOICE, '"main"', '"subset"', "Did you mean “subsets”?"),
        (CHOICE, '"Infinite"', r'"$\lambda$"', "'single quotes'"),
        (CHOICE, '"Infinite"', r'"$\beta$"', "'single quotes'"),
        (CHOICE, '"Infinite"', r'"$2 \times 2$"', "'single quotes'"),
        (CHOICE, '"Infinite"', r'"$\rho$"', "'single quotes'"),
        (CHOICE, '"Infinite"', '"$x^$"', "cannot be typeset"),
        (CHOICE, '"Infinite"', '"![a](/a.png)"', "pictures are not shown"),
        (CHOICE, '"Infinite"', '"[a](/why)"', "option 2: text: an option is a button"),
        (CHOICE, "lam=inf", "lam=-1", "option 2: why: the link /?lam=-1#geometry is wrong"),
        (CHOICE, "inf#geometry", "inf#geomtry", "Did you mean “geometry”?"),
        (CHOICE, "(/?lam", "(/nowhere?lam", "must begin with https:// or with one of /, "),
        (CHOICE, "(/?lam", "(http://localhost:5006/?lam", "Write it as /?lam=inf#geometry"),
        (NUMBER, "shrink(b, lam, 0)", "shrink(b, lamb, 0)", "answer: “lamb” is not a name that this formula can use"),
        (NUMBER, "shrink(b, lam, 0)", "shrink(b, lam)", "shrink is called wrongly"),
        (NUMBER, "shrink(b, lam, 0)", "2b", "is not a formula"),
        (NUMBER, "shrink(b, lam, 0)", "1 / (b - 2.4)", "has no value at b = 2.4"),
        (NUMBER, "b > 2 * lam", "b > 9", "no draw meets require"),
        (NUMBER, "to = 3,", "to = 4,", "b1 must be a number from -3 to 3"),
        (NUMBER, "step = 0.2", "step = 0", "draw.b: step must be above 0"),
        (NUMBER, "step = 0.2", "step = 1e-300", "more than 10,000 combinations"),
        (NUMBER, "lam = [0.25, 0.5, 1]", "lambda = [1]", "For λ, use lam"),
        (NUMBER, "[0.25, 0.5, 1]", '["1"]', "give a list of numbers"),
        (NUMBER, "gives {{b}}", "gives {{answer}}", "ask: “answer” is not a number that this text can show"),
        (NUMBER, "require", "goal", "just one of these"),
        (NUMBER, "[[question.mistake]]", "[question.mistake]", "in double brackets"),
        (TASK, "b1=2&b2=2", "b1=0&b2=2", "already met at the start"),
        (TASK, "b1 = 0, b2 = 2", "b1 = 2, b2 = 2", "the solution does not meet the goal"),
        (TASK, "b1 = 0, b2 = 2", "b1 = 0.55, b2 = 2", "no room for a finger"),
        (TASK, "b1 = 0, b2 = 2", "b1 = 0, b2 = 7", "b2 must be a number from -3 to 3"),
        (TASK, "b1 = 0, b2 = 2", "b1 = 0", "solution: b2 is missing"),
        (TASK, "penalty=lasso", "penalty=laso", "start: The link’s penalty=laso"),
        (TASK, "penalty=lasso&rho=0.3&lam=0.8&b1=2&b2=2", "somewhere", "start: it must be a link to the main page"),
        (TASK, '"penalty=lasso', '"/why?penalty=lasso', "start: it must be a link to the main page"),
        (TASK, '"dot"', '"slider"', "Use one of: dot, lam"),
        (TASK, "beta1 == 0", "beta1 = 0", "equality as =="),
    ],
    ids=lambda value: value[:20] if len(value) < 100 else "",
)
def test_a_mistake_is_reported_with_its_question_and_cause_and_nothing_is_added(add, good, old, new, cause):
    before, name = quiz.questions(), re.search(r'id = "(.*)"', good)[1]
    assert old in good
    with pytest.raises(UserError) as refusal:
        add(CHOICE.replace("budget-or-price", "fine") + good.replace(old, new))
    assert f"week.toml: question 2 (“{name}”): " in str(refusal.value) and cause in str(refusal.value)
    assert quiz.questions() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no [[question]]"),
        ("format = 2\n" + CHOICE, "this release reads format 1"),
        (CHOICE.replace("[[question", "[[questions"), "Did you mean “question”?"),
        (CHOICE + CHOICE, "question 2 (“budget-or-price”): an earlier question has the same id"),
        (NUMBER.replace("id =", "# id ="), "question 1: id is missing"),
    ],
)
def test_mistakes_in_the_whole_file(add, text, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        add(text)


def test_the_command_stops_with_a_line_for_each_wrong_question(tmp_path):
    path = tmp_path / "week.toml"
    with pytest.raises(SystemExit, match=r"week\.toml: it cannot be read"):
        main(["serve", "--no-browser", "--port", "0", "--quiz", str(path)])
    path.write_text(CHOICE.replace("true", "false") + NUMBER.replace("(b, lam, 0)", "(b, lamb, 0)"), encoding="utf-8")
    with pytest.raises(SystemExit) as stopped:
        main(["serve", "--no-browser", "--port", "0", "--quiz", str(path)])
    first, second = str(stopped.value).splitlines()
    assert "question 1" in first and second[second.index("week.toml") :] in MANUAL


@pytest.mark.parametrize(
    "text",
    ["<b>bold</b>", r"$\text{<b>bold</b>}$", r"$\href{/why}{x}$", r"$\style{color:red}{x}$", "[a](javascript:x)"],
)
def test_text_never_becomes_html(text):
    assert not re.search("<b>|href=|style=", quiz.to_html(text, "quiz"))


def test_a_less_than_sign_survives_in_words_and_formulas():
    html = quiz.to_html("b < 1, `b<1` and $b<1$", "quiz")
    assert html.startswith("b &lt; 1, <code>b&lt;1</code>") and "<mi>b</mi><mo>&lt;</mo><mn>1</mn>" in html


@pytest.mark.parametrize(
    "text", ["open('x')", "b.real", "[b][0]", "(lambda: 1)()", "'a' * 3", "b if b else 0", "9^9^9"]
)
def test_a_formula_is_only_arithmetic(text):
    with pytest.raises(UserError):
        Formula(text, ["b"])({"b": 1})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-b^2 + 2 × b − 1", -4),
        ("1 < b <= 3 and not b == 2", 1),
        ("b != 3 and 1 / (b - 3) > 0", 0),
        ("max(1, b, 2) + min(b, 0) + abs(-1) + sign(-b) + sqrt(4) + log(exp(1))", 6),
        ("soft_threshold(-b, 1) + hard_threshold(b, 1) + shrink(b, 1, 0)", 2.5),
        ("penalty(1, b, -1) + penalty(0, b, -1)", 9),
        ("solution1(2, 0.6, 0.6, 1.2, 1) + solution2(2, 0.6, 0.6, 1.2, 1)", 1.16),
        ("textbook_lasso_lambda(b, 10) + textbook_ridge_lambda(b, 10)", 90),
    ],
)
def test_formulas(text, value):
    assert Formula(text, ["b"])({"b": 3}) == pytest.approx(value)


def test_the_manual_lists_every_function():
    assert all(f"`{name}" in MANUAL for name in FUNCTIONS)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *((typed, {0.75}) for typed in ["0.75", " 0,75 ", ",75", "+.750", "0,750", "3/4", "1,5 / 2", "7.5e-1"]),
        *((typed, {-1.5}) for typed in ["-1,5", "−1.5", "–1.5", "-3/2", "- 1.5"]),
        ("1,024", {1.024, 1024}),
        ("1 024,5", {1024.5}),
        *((typed, set()) for typed in ["", "two", "nan", "inf", "1e999", "1/0", "1,2,3", "75%", "(2)", "1/2/3", "2-"]),
    ],
)
def test_numbers_as_people_type_them(typed, values):
    assert set(readings(typed)) == values


def test_a_zero_must_be_zero_and_what_cannot_be_marked_is_refused():
    number, task, given = quiz.find("soft-threshold"), quiz.find("drag-to-zero"), {"b": 0.4, "lam": 1}
    assert [quiz.mark(number, given, typed, "quiz")["right"] for typed in ["0", "-0,00", "0.01"]] == [True, True, False]
    for question, values, typed in [
        (number, given, "none"),
        (number, {"b": 9, "lam": 1}, "8"),
        (number, {"b": [], "lam": None}, "8"),
        (task, {"b1": 2, "b2": 0.2, "lam": 0}, ""),
        (task, {"b1": 2, "b2": "far"}, ""),
        (quiz.find("why-zeros"), {}, ""),
    ]:
        with pytest.raises(UserError):
            quiz.mark(question, values, typed, "quiz")
