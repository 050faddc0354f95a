"""A lecturer's question file, and what students type."""

import pickle
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from shrinkage_app import quiz
from shrinkage_app.authoring.faults import has_errors, listing
from shrinkage_app.commands.main import main
from shrinkage_app.course.reading import load_course
from shrinkage_app.framework import current
from shrinkage_app.framework.errors import UserError
from shrinkage_app.quiz.files import read_bank
from shrinkage_app.quiz.formulas import FUNCTIONS, Formula
from shrinkage_app.quiz.kinds.number import meanings

MANUAL = (Path(__file__).parents[2] / "docs" / "quiz.md").read_text(encoding="utf-8")
CHOICE, NUMBER, TASK = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def add(tmp_path):
    def add_text(text, encoding="utf-8"):
        (path := tmp_path / "week.toml").write_bytes(text.encode(encoding))
        load_course(None, [path]).install()

    yield add_text
    current.use(None)


def test_the_manuals_examples_are_asked_and_marked(add):
    add(CHOICE + NUMBER + TASK)
    assert quiz.bank().sections("main")[0].questions[-1].id == "budget-or-price"
    assert [it.id for it in quiz.bank().sections("quiz")[-1].questions] == ["ridge-share", "only-the-second"]
    number, task, given = quiz.bank().find("ridge-share"), quiz.bank().find("only-the-second"), {"b": 1.8, "lam": 0.5}
    assert number.mark(given, "1,2", "quiz")["right"]
    first, second = number.mark(given, "1.3", "main")["feedback"]
    assert first == "That is lasso’s rule." and second.startswith("The answer is 1.2. ")
    assert 'href="./?penalty=ridge&amp;rho=0&amp;b1=1.8&amp;lam=0.5#thresholds" data-settings=' in second
    assert task.mark({"b1": 0.3, "b2": -2}, "", "quiz")["right"]
    assert task.mark({"b1": 0, "b2": 0}, "", "quiz")["feedback"][0].startswith("Now both are 0.")


def test_a_built_in_id_replaces_that_question(add):
    count = len(quiz.bank().questions)
    add(CHOICE.replace("budget-or-price", "thousand-features"))
    assert len(quiz.bank().questions) == count and "inside the budget" in quiz.bank().find("thousand-features").ask


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(add, encoding):
    text = CHOICE.replace("Infinite", "Très grand").replace('chapter = "main"', 'Chapter = "/Why"').replace('"0"', "0")
    add(text.replace("\n", "\r\n"), encoding)
    question = quiz.bank().find("budget-or-price")
    assert question.chapter == "why" and [option.text for option in question.options] == ["0", "Très grand"]


@pytest.mark.parametrize(
    ("good", "old", "new", "cause"),
    [
        (CHOICE, "right = true", "", "exactly one option must have right = true"),
        (CHOICE, "right = true", 'right = "yes"', "option 1: right: it must be true or false"),
        (CHOICE, "right = true", "rigth = true", "Did you mean “right”?"),
        (CHOICE, "right = true", "right = yes", "Only numbers, true and false go without"),
        (CHOICE, '"Infinite"', '"0"', "same text"),
        (CHOICE, '"Infinite"', '" "', "option 2: text: it is empty"),
        (CHOICE, "ask =", "# ask =", "ask: it is missing"),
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
        (CHOICE, "(/?lam", "(/nowhere?lam", "must begin with https:// or with one of /"),
        (CHOICE, "(/?lam", "(http://localhost:5006/?lam", "Write it as /?lam=inf#geometry"),
        (NUMBER, "shrink(b, lam, 0)", "shrink(b, lamb, 0)", "answer: “lamb” is not a name that this formula can use"),
        (NUMBER, "shrink(b, lam, 0)", "shrink(b, lam)", "shrink is called wrongly"),
        (NUMBER, "shrink(b, lam, 0)", "2b", "is not a formula"),
        (NUMBER, "shrink(b, lam, 0)", "1 / (b - 2.4)", "has no value at b = 2.4"),
        (NUMBER, "b > 2 * lam", "b > 9", "require: no draw meets it"),
        (NUMBER, "to = 3,", "to = 4,", "b1 must be a number from -3 to 3"),
        (NUMBER, "step = 0.2", "step = 0", "draw: b: step must be above 0"),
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
        (TASK, "b1 = 0, b2 = 2", "b1 = 0", "solution: b2: it is missing"),
        (TASK, "penalty=lasso", "penalty=laso", "start: the link is wrong. The link’s penalty=laso"),
        (TASK, "penalty=lasso&rho=0.3&lam=0.8&b1=2&b2=2", "somewhere", "start: it must be a link to /,"),
        (TASK, '"penalty=lasso', '"/why?penalty=lasso', "start: it must be a link to /,"),
        (TASK, '"dot"', '"slider"', "Use one of: dot, lam"),
        (TASK, "beta1 == 0", "beta1 = 0", "equality as =="),
    ],
    ids=lambda value: value[:20] if len(value) < 100 else "",
)
def test_a_mistake_is_reported_with_its_question_and_cause_and_nothing_is_added(add, good, old, new, cause):
    before, name = quiz.bank().questions, re.search(r'id = "(.*)"', good)[1]
    assert old in good
    with pytest.raises(UserError) as refusal:
        add(CHOICE.replace("budget-or-price", "fine") + good.replace(old, new))
    assert re.search(rf"week.toml, line \d+: question 2 \(“{name}”\): ", str(refusal.value))
    assert cause in str(refusal.value)
    assert quiz.bank().questions == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no [[question]]"),
        ("format = 2\n" + CHOICE, "this release reads format 1"),
        (CHOICE.replace("[[question", "[[questions"), "Did you mean “question”?"),
        (CHOICE + CHOICE, "question 2 (“budget-or-price”): id: an earlier question has the same id"),
        (NUMBER.replace("id =", "# id ="), "question 1: id: it is missing"),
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
    assert "question 1" in first and second.partition(": ")[2] in MANUAL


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
    "text", ["open('x')", "b.real", "[b][0]", "(lambda: 1)()", "'a' * 3", "b if b else 0", "0,5", "9^9^9"]
)
def test_a_formula_is_only_arithmetic(text):
    with pytest.raises(UserError):
        Formula(text)({"b": 1})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("b² – 2\u00a0× b", 3),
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
    assert Formula(text)({"b": 3}) == pytest.approx(value)


def test_the_manual_lists_every_function():
    assert all(f"`{name}" in MANUAL for name in FUNCTIONS)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *((typed, {0.75}) for typed in ["0.75", " 0,75 ", ",75", "+.750", "0,750", "3/4", "1,5 / 2", "7.5e-1"]),
        *((typed, {-1.5}) for typed in ["-1,5", "−1.5", "–1.5", "-3/2", "- 1.5"]),
        ("1,024", {1.024, 1024}),
        ("1,000", {1000}),
        ("1 024,5", {1024.5}),
        *((typed, set()) for typed in ["", "two", "nan", "inf", "1e999", "1/0", "1,2,3", "75%", "(2)", "1/2/3", "2-"]),
    ],
)
def test_numbers_as_people_type_them(typed, values):
    assert set(meanings(typed)) == values


def test_a_zero_must_be_zero_and_what_cannot_be_marked_is_refused():
    number, task, given = quiz.bank().find("soft-threshold"), quiz.bank().find("drag-to-zero"), {"b": 0.4, "lam": 1}
    assert [number.mark(given, typed, "quiz")["right"] for typed in ["0", "-0,00", "0.01"]] == [True, True, False]
    for question, values, typed in [
        (number, given, "none"),
        (number, {"b": 9, "lam": 1}, "8"),
        (number, {"b": [], "lam": None}, "8"),
        (task, {"b1": 2, "b2": 0.2, "lam": 0}, ""),
        (task, {"b1": 2, "b2": "far"}, ""),
        (quiz.bank().find("why-zeros"), {}, ""),
    ]:
        with pytest.raises(UserError):
            question.mark(values, typed, "quiz")


def read(tmp_path, *texts, encoding="utf-8"):
    paths, faults = [tmp_path / f"week{number}.toml" for number in range(1, len(texts) + 1)], []
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode(encoding))
    return read_bank(paths, faults), faults


@pytest.mark.parametrize(
    ("good", "old", "new", "cure"),
    [
        (NUMBER, "gives {{b}}", "gives {b}", "Write {{b}}"),
        (NUMBER, "gives {{b}}", "gives {{b}", "Write {{b}}"),
        (NUMBER, "gives {{b}}", "gives $b = {b}$", "Write {{b}}"),
        (NUMBER, "gives {{b}}", "gives {{2 b}}", "Write products as 2 * b"),
        (CHOICE, '"Infinite"', r'"$b \neq 0$"', "'single quotes'"),
        (CHOICE, '"Infinite"', r"'$\lamda$'", r"Did you mean \lambda?"),
        (CHOICE, '"Infinite"', "'$$b^2$$'", "single $ signs"),
        (CHOICE, '"Infinite"', r"'\(b^2\)'", "single $ signs"),
        (CHOICE, '"Infinite"', "'$b^2 is large'", "a $ is not closed"),
        (CHOICE, '"Infinite"', r"'Large \lambda'", "between $ signs"),
        (CHOICE, "point](/", "point] (/", "Write [words](/address)"),
        (CHOICE, "?lam=inf", "?foo=inf", "“foo” is not a field of /. Use one of"),
        (TASK, "rho=0.3", "rho=0.3&dependence=1", "“dependence” is not a field of /"),
        (NUMBER, "[0.25, 0.5, 1]", "[0,1, 0,2]", "Write 0.25"),
        (NUMBER, "shrink(b, lam, 0)", "0.004", "Set within = 0.0001."),
        (TASK, "beta1 == 0 and beta2 != 0", "beta1 / beta2 == 0", "Rule that case out first"),
        (CHOICE, '"budget-or-price"', '"why-zeros"', "add replaces = true"),
        (CHOICE, 'text = "Infinite"', 'Text = "Huge"\ntext = "Infinite"', "given twice"),
    ],
    ids=lambda value: value[:20] if len(value) < 100 else "",
)
def test_a_slip_is_named_with_its_line_and_cure_and_the_question_is_still_asked(tmp_path, good, old, new, cure):
    bank, (fault,) = read(tmp_path, good.replace(old, new))
    assert fault.is_slip and cure in fault.message and len(bank.own) == 1
    assert fault.line == good[: good.index(old)].count("\n") + 1 + new.count("\n")


@pytest.mark.parametrize(
    "text",
    ["It costs $5 or $10.", r"\$x", r"$\frac{b}{2} + \hat{b}^{b}$", "`{b}` and `$`", r"$\frac{{a+c}}{2}$", "[1] (a)"],
)
def test_sound_text_is_no_slip(tmp_path, text):
    assert read(tmp_path, NUMBER.replace('"That is lasso\'s rule."', f"'{text}'"))[1] == []


def test_what_word_makes_of_a_file_is_read_as_meant(tmp_path):
    plain = NUMBER.replace("from = 1", "from = -1") + CHOICE + TASK
    typed = re.sub(r'"(.*)"', r"“\1”", re.sub(r"= '(.*)'", r"= ‘\1’", plain)).replace("-1", "–1")
    typed = typed.replace(" = ", "\u00a0= ", 3).replace("true", "True").replace("\nask", "\nAsk").replace("\n", "\r\n")
    (bank, faults), (expected, _) = read(tmp_path, typed), read(tmp_path, plain)
    assert faults == [] and len(bank.own) == 3
    assert bank.find("ridge-share").draws == expected.find("ridge-share").draws
    assert bank.find("budget-or-price") == expected.find("budget-or-price")
    assert "β₂" in bank.find("only-the-second").ask


def test_other_habits_are_read_as_meant(tmp_path):
    number = NUMBER.replace("shrink(b, lam, 0)", "b² / (1 + lambda)").replace("gives {{b}}", "gives $2^{{b}}$, {{2*b}}")
    choice = CHOICE.replace("[[question]]", "[[Question]]").replace('"Infinite"', "'It's huge'")
    bank, faults = read(tmp_path, number + choice + TASK)
    assert faults == [] and len(bank.own) == 3 and bank.find("budget-or-price").options[1].text == "It's huge"
    question, given = bank.find("ridge-share"), {"b": 1.8, "lam": 0.5}
    assert question.mark(given, "2.16", "quiz")["right"]
    assert "<mn>1.8</mn></mrow></msup></mrow></math></span>, 3.6." in question.pose(given, False, "quiz")["ask"]


def test_a_small_answer_shows_and_a_goal_with_no_value_is_missed(tmp_path):
    task = TASK.replace("beta1 == 0 and beta2 != 0", "beta1 / beta2 == 0")
    bank, _ = read(tmp_path, NUMBER.replace("shrink(b, lam, 0)", "0.004") + task)
    assert "is 0.004." in bank.find("ridge-share").mark({"b": 1.8, "lam": 0.5}, "7", "quiz")["feedback"][0]
    assert not bank.find("only-the-second").mark({"b1": 0, "b2": 0}, "", "quiz")["right"]


def test_every_fault_is_listed_at_once(tmp_path):
    choice = CHOICE.replace('"Infinite"', "Infinite").replace("right =", "rihgt =").replace("\\lambda", "\\lamda")
    text = choice + NUMBER.replace("[[question]]\n", "") + TASK.replace("goal", "gaol")
    faults = read(tmp_path, text)[1]
    lines = [text.splitlines()[line - 1].split()[0] for line in sorted(fault.line for fault in faults)]
    assert lines == ["ask", "rihgt", "text", "id", "gaol"] and "Put [[question]] above it" in listing(faults)


def test_several_files_add_up_and_a_replacement_can_be_declared(tmp_path):
    replacing = CHOICE.replace('"budget-or-price"', '"why-zeros"\nreplaces = true')
    bank, faults = read(tmp_path, replacing, NUMBER, NUMBER)
    assert bank.own == {"why-zeros", "ridge-share"} and not has_errors(faults)
    assert len(faults) == 1 and "week2.toml" in faults[0].message


def test_valid_toml_reads_as_the_standard_library_reads_it(tmp_path):
    from shrinkage_app.authoring.faults import Report
    from shrinkage_app.authoring.files import read_toml
    from shrinkage_app.framework.resources import ASSETS

    odd = """[[question]]
ask = '''
[[question]]
id = 1''' # [x]
draw.N = [
  1, # one
  2]
draw.n.from = 1
draw.n.to = 2
option = [{text = "a"},
  {text = "b"}]
[[question]]
"id" = 'a'
[question.draw.B]
from = 1
"""
    (tmp_path / "odd.toml").write_text(odd)
    for path in [tmp_path / "odd.toml", *ASSETS.glob("chapters/*/questions.toml")]:
        report = Report(path.name, [])
        assert read_toml(path, report, ["question", "question.option"]) == tomllib.loads(path.read_text("utf-8"))
        assert report.faults == []


def test_a_pickled_course_poses_and_marks_with_no_heavy_package(tmp_path):
    (path := tmp_path / "week.toml").write_text(NUMBER + TASK, encoding="utf-8")
    script = """import pickle, sys
sys.modules.update(dict.fromkeys(["pandas", "bokeh", "scipy", "sklearn"]))
pickle.load(sys.stdin.buffer).install()
from shrinkage_app.quiz.actions import mark, pose
assert mark("ridge-share", pose("ridge-share", {"b": 3, "lam": 1}, False, "quiz")["given"], "1,5", "quiz")["right"]
assert mark("only-the-second", {"b1": 0, "b2": 2}, "", "quiz")["right"]
"""
    course = pickle.dumps(load_course(None, [path]))
    assert subprocess.run([sys.executable, "-c", script], input=course, check=False).returncode == 0
