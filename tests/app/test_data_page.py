"""/data on the server: uploads, refusals, and the same numbers as the command."""

import json
import subprocess
import sys

import numpy as np
import pytest
from data_visitor import Visitor, csv_of

import shrinkage_core as sc
from shrinkage_app.chapters.data import DataSettings, choices, workspace
from shrinkage_app.chapters.main.settings import MainSettings
from shrinkage_app.modelling import Options, fit_model
from shrinkage_app.tables import Choices, DataError, build_design, table_from_columns


@pytest.fixture
def visitor():
    yield (visitor := Visitor())
    visitor.session.close()


def chosen(update):
    frames = update["frames"]["lam"]
    values = frames["updates"][frames["start"]]["listed"]["coefficients"]["values"]
    return frames["values"][frames["start"]], {
        name: row[0] for name, row in zip(update["listings"]["coefficients"]["names"], values, strict=True)
    }


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({}, ""),
        ({"penalty": "ridge", "rule": "1se", "folds": 4, "seed": 3}, "--penalty ridge --rule 1se --folds 4 --seed 3"),
        (
            {"penalty": "enet", "l1": 0.3, "weights": 4, "inputs": "1,3-5", "standardize": False, "mc_reps": 2},
            "--l1-ratio 0.3 --weights w --inputs size colour --no-standardize --mc-reps 2",
        ),
        (
            {
                "intercept": False,
                "holdout": 0.3,
                "mc_reps": 3,
                "num_lambda": 9,
                "lambda_ratio": 0,
                "df_max": 3,
                "rel_tol": 1e-8,
            },
            "--no-intercept --holdout 0.3 --mc-reps 3 --num-lambda 9 --lambda-ratio 0 --df-max 3 --rel-tol 1e-8",
        ),
        ({"lambdas": "0,25", "folds": 0, "against": "norm"}, "--lambda 0.25"),
        ({"penalty": "enet", "auto_l1": True, "baseline": "first"}, "--penalty enet --baseline first"),
        ({"groups": 3, "gaps": "fill"}, "--groups colour --gaps fill"),
    ],
)
def test_the_page_and_the_command_agree(visitor, settings, flags):
    command = [sys.executable, "-m", "shrinkage_app", "fit", "-", "--target", "price", "--json", *flags.split()]
    record = json.loads(subprocess.run(command, input=csv_of(), capture_output=True, check=True).stdout)
    visitor.upload(csv_of(), piece=100)
    lam, coef = chosen(visitor.ask("fitted", **settings))
    assert lam == pytest.approx(record["lambda"], rel=1e-12)
    assert coef == pytest.approx({"(intercept)": record["intercept"], **record["coef"]}, rel=1e-6)


@pytest.mark.parametrize("text", ["0.1 0.5 2", "0.1, 0.5, 2", "2;0,5;0,1", "[0.1,0.5,2]", "1e-1 0.5 2 2"])
def test_values_of_lambda_as_people_type_them(text):
    assert choices.lambdas_in(text) == (0.1, 0.5, 2)


@pytest.mark.parametrize("text", ["1,10", "1,10 100", "0,5 1,10", "1,5", "1,000", "1,000,000", "0.5; 1,10"])
def test_a_comma_that_could_mean_two_things_is_refused(text):
    with pytest.raises(DataError, match="one number or several"):
        choices.lambdas_in(text)
    assert choices.lambdas_in("1,10,100") == choices.lambdas_in("1, 10, 100") == (1, 10, 100)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lambdas": "0.1 many"}, "“many” is not a number. (See “Your own λ values”.)"),
        ({"lambdas": "nan"}, "λ must be a finite number"),
        ({"folds": 30, "mc_reps": 100}, "the limit is 100,000. (See “Repetitions”.)"),
        ({"inputs": ""}, "There are no inputs"),
        ({"response": 99}, "There is no column 99"),
        ({"weights": 3}, "The weights must be numbers"),
        ({"header": 5000}, "(See “Header row”.)"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(visitor, settings, cause):
    visitor.upload(csv_of())
    before = chosen(visitor.ask("fitted"))
    assert cause in visitor.ask("fitted", **settings)["error"]
    assert chosen(visitor.ask("fitted")) == before


def test_another_rule_the_pair_and_a_download_cost_no_new_fit(visitor):
    visitor.ask("fitted")
    path = workspace.workspace(visitor.session).model.value.path
    assert "frames" in visitor.ask("fitted", rule="1se", against="df") and "details" in visitor.ask("paired")
    assert visitor.download("path", test_share=0.4).count(b"\n") == 1 + len(path.lambdas)
    assert workspace.workspace(visitor.session).model.value.path is path


@pytest.mark.parametrize(
    "content",
    [
        b"a,b,y\n1,2,3\n4,5,6,7,8\n1,2,3\n3,2,1\n",
        b"a,b,y\n",
        b"a,b,y\n1,2,3\n",
        b"Dear class\nPlease find the data attached.\nIt is due on Friday.\n",
        b"Hello, class\nFirst, read the notes\nThen, fit it\nLast, write it up\n",
        b"It was late and the rain had not stopped. We waited for 3 hours, then left.\n\nNobody came.\n",
        bytes(range(256)),
    ],
    ids=["ragged", "header only", "one row", "letter", "commas", "story", "binary"],
)
def test_a_file_that_is_no_table_leaves_the_one_in_use_and_is_freed(visitor, content):
    visitor.upload(csv_of())
    size = workspace.workspace(visitor.session).size
    assert visitor.upload(content, "b")["refusal"]
    assert visitor.rows() == "40" and workspace.workspace(visitor.session).size == size


def test_the_encoding_is_named_and_can_be_chosen(visitor):
    visitor.upload(csv_of(header="größe,age,colour,w,price").decode().encode("cp1252"))
    assert visitor.ask("previewed")["details"]["found"]["encoding"] == "Western (Windows-1252)"
    japanese = csv_of(header="広さ、,age,colour,w,price").decode().encode("cp932")
    assert visitor.upload(japanese, "b")["mendable"]
    visitor.upload(japanese, "b", encoding="cp932")
    preview = visitor.ask("previewed")["tables"]["preview"]
    assert preview["head"][1] == "広さ、"
    assert [row[0] for row in preview["rows"]] == ["2", "3", "4", "5", "6", "⋮", "39", "40", "41"]


@pytest.mark.parametrize(("link", "alpha"), [("", "0.5"), ("&l1=0.5", "0.5"), ("&l1=0.2", "0.2")])
def test_a_links_elastic_net_keeps_its_alpha(visitor, link, alpha):
    settings, notes = DataSettings.from_link("penalty=enet" + link)
    assert notes == [] and visitor.ask("fitted", **settings.to_browser())["text"]["alpha"] == alpha


def test_the_suited_elastic_net_is_the_same_in_any_units(visitor):
    lines, fits = csv_of().splitlines(), []
    for zeros in (b"", b"e4"):
        visitor.upload(b"\n".join([lines[0], *(line + zeros for line in lines[1:])]), f"a{len(zeros)}")
        fits.append(np.array([*chosen(visitor.ask("fitted", penalty="enet", auto_l1=True))[1].values()]))
    np.testing.assert_allclose(fits[1], 1e4 * fits[0], rtol=1e-4)


def test_downloads_follow_the_cursor_and_the_uploads_form(visitor):
    visitor.upload(csv_of().replace(b",", b";").replace(b".", b","))
    for settings in ({}, {"rule": "1se"}, {"lam": "inf"}):
        rows = [line.split(";") for line in visitor.download("coefficients", **settings).decode().splitlines()[1:]]
        wanted = [*chosen(visitor.ask("fitted", **settings))[1].values()]
        saved = [float(row[1].replace(",", ".")) for row in rows]
        assert not any(saved[1:]) if "lam" in settings else saved == pytest.approx(wanted, rel=1e-6)
        assert "." not in rows[0][1]


def test_a_ready_table_needs_neither_pandas_nor_the_readers():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "bokeh", "bs4"]))
from shrinkage_app.chapters.data import page
from shrinkage_app.framework.session import Session
settings = page.settings(data="six", comparison_seen=True, pair_seen=True)
print(*(len(it.run(it.values_in(settings), Session()).text) > 1 for it in page.outputs.values()))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True"] * 4


@pytest.mark.parametrize("unit", [1e-60, 1, 1e5, 1e60])
def test_elastic_nets_default_grid_is_deep_enough_in_any_units(unit):
    data = sc.datasets.six_inputs()
    table = table_from_columns(dict(zip(data.names, data.X.T, strict=True)) | {"y": data.y * unit})
    fitted = fit_model(build_design(table, Choices("y")), Options(l1_ratio=0.5))
    assert fitted.path.mse[fitted.chosen] / unit**2 < 1.02 * sc.least_squares(data.X, data.y, cv=10).mse[0]


@pytest.mark.parametrize(
    "settings", [{}, {"penalty": "ridge", "against": "df"}, {"lambdas": "1e300", "against": "norm"}, {"lambdas": "0"}]
)
@pytest.mark.parametrize(
    "content",
    [
        b"x,y\n2.5,1\n3,5\n7,2",
        b"same,y\n4,1\n4,5\n4,2\n4,3",
        b"a,b,y\n1.5,3,3e90\n2,4,4e90\n4,8,8e90\n3,6,6e90\n9,18,18e90\n5,10,1e91",
        b"a,b,y\n1e80,2,1e-70\n5e80,3,4e-70\n2e80,9,2e-70\n7e80,1,9e-70",
    ],
)
def test_small_flat_and_extreme_tables_are_drawn_or_refused_with_a_cause(visitor, caplog, content, settings):
    visitor.upload(content)
    update = visitor.ask("fitted", **settings)
    assert "null" not in json.dumps([update["sources"], update["models"], update["ticks"]])
    visitor.ask("paired", **settings)
    visitor.ask("compared", **settings)
    assert caplog.text == ""


def test_what_the_links_in_the_text_claim(visitor):
    paths = visitor.ask("fitted", against="norm")["sources"]["paths/strong"]
    norm, coef, knots = np.array(paths["xs"][0]), np.array(paths["ys"]), sc.lar(*_diabetes(), lasso=True)
    corners = knots.standardized_coef
    for path, straight in zip(coef, corners, strict=True):
        np.testing.assert_allclose(path, np.interp(norm, np.abs(corners).sum(axis=0), straight), atol=0.02)

    df = visitor.ask("fitted", penalty="ridge", against="df")["sources"]["paths/strong"]["xs"][0]
    assert (df[-1], df[0]) == pytest.approx((0, 10), abs=0.03)

    contest = visitor.ask("compared", data="wide")
    assert "at most 200" not in contest["text"]["comparison_notes"]  # 150 rows stop it sooner
    errors = contest["sources"]["comparison/errors"]
    least_squares, ridge, lasso, _, stepwise = errors["y"]
    assert stepwise == min(errors["y"]) and lasso < min(least_squares, ridge) / 2


def test_a_stray_word_gets_one_list_of_advice(visitor):
    visitor.upload(csv_of() + b"\noops,1,red,1,1\n1,1,red,1,1")
    message = visitor.ask("fitted")["error"]
    assert message.count("Correct") == 1 and message.endswith("(See “Also missing”.)")


@pytest.mark.parametrize("penalty", ["lasso", "ridge", "enet"])
def test_the_pairs_figures_open_plainly_shrunk(visitor, penalty):
    visitor.upload(csv_of())
    for data in ("own", "diabetes", "twins"):
        query = visitor.ask("paired", data=data, penalty=penalty)["details"]["embedded"]
        settings, notes = MainSettings.from_link(query)
        assert notes == [] and settings.penalty == penalty
        assert 0.2 < np.abs(settings.solve().coef).sum() / (abs(settings.b1) + abs(settings.b2)) < 0.8


def _diabetes():
    data = sc.datasets.diabetes()
    return data.X, data.y
