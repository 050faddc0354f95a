"""/data on the server: uploads, limits, privacy, and the same numbers as the command."""

import base64
import gc
import json
import logging
import subprocess
import sys
import weakref

import numpy as np
import pytest

import shrinkage_core as sc
from shrinkage_app.chapters.data import DataSettings, model, page, results, workspace
from shrinkage_app.chapters.main.settings import MainSettings
from shrinkage_app.framework.requests import respond
from shrinkage_app.framework.session import Session
from shrinkage_app.modelling import Options, fit_model
from shrinkage_app.tables import MAX_BYTES, Choices, build_design, table_from_columns


class Visitor:
    """Makes requests as the page's scripts do."""

    def __init__(self):
        self.session, self.settings = Session(), {}

    def ask(self, name, payload=b"", **values):
        values, replies = self.settings | values if name in page.outputs else values, []
        request = json.dumps({"serial": 0, "page": "data", "name": name, "values": values})
        respond(request, {"data": page}, self.session, replies.append, payload)
        reply = json.loads(replies[-1])
        return reply.get("result", reply)

    def upload(self, content, token="a", piece=4_000_000):
        *early, last = range(0, len(content), piece)
        for offset in early:
            self.ask("receive", content[offset : offset + piece], upload=token, size=len(content), offset=offset)
        reply = self.ask("open_upload", content[last:], upload=token, size=len(content), offset=last)
        if not isinstance(reply, dict):
            self.settings = {"data": "own", "upload": token}
        return reply


@pytest.fixture
def visitor():
    yield (visitor := Visitor())
    visitor.session.close()


def csv_of(rows=40, header="size,age,colour,w,price"):
    rng = np.random.default_rng(0)
    size, age, weight = rng.uniform(1, 9, (3, rows)).round(3)
    colour = rng.choice(["red", "green", "blue"], rows)
    price = (3 * size - age + 2 * (colour == "red") + rng.standard_normal(rows)).round(3)
    return "\n".join(
        [header, *(",".join(map(str, row)) for row in zip(size, age, colour, weight, price, strict=True))]
    ).encode()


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
    assert model._lambdas(text) == (0.1, 0.5, 2)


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
def test_a_refusal_names_its_cause_and_leaves_the_model(visitor, settings, cause):
    visitor.upload(csv_of())
    token = visitor.ask("fitted")["details"]["model"]
    assert cause in visitor.ask("fitted", **settings)["error"]
    assert visitor.ask("fitted", rule="1se", against="df")["details"]["model"] == token


def test_the_size_limit_holds_whatever_the_browser_declares(visitor):
    visitor.upload(csv_of())
    assert "50 MB" in visitor.ask("receive", b"x", upload="b", size=MAX_BYTES + 1, offset=0)["error"]
    assert "astray" in visitor.ask("receive", b"x" * 11, upload="b", size=10, offset=0)["error"]
    piece = bytes(4_000_000)
    replies = [visitor.ask("receive", piece, upload="b", size=MAX_BYTES, offset=at * len(piece)) for at in range(14)]
    assert replies[:13] == [None] * 13 and "50 MB" in replies[13]["error"]
    assert workspace.workspace(visitor.session).size < 10_000
    assert "neither a workbook" in visitor.upload(bytes(range(256)), "c")["error"]
    assert visitor.ask("reading")["details"]["rows"] == 40


def test_a_full_server_refuses_uploads_until_someone_leaves(visitor, monkeypatch):
    other = Visitor()
    other.upload(csv_of(2000))
    monkeypatch.setattr(workspace, "ROOM", workspace.held() + 20_000)
    assert visitor.upload(csv_of(1000)) == {"serial": 0, "error": workspace.FULL}
    assert "frames" in visitor.ask("fitted", data="wide", folds=0)
    other.session.close()
    visitor.ask("fitted", data="twins")
    visitor.upload(csv_of(1000))
    assert visitor.ask("reading")["details"]["rows"] == 1000


def test_nobody_else_can_reach_an_upload_even_with_its_tokens(visitor):
    visitor.upload(csv_of())
    token = visitor.ask("fitted")["details"]["model"]
    visitor.ask("prepare", model=token, kind="predictions", index=0)
    other = Visitor()
    other.settings = visitor.settings
    assert other.ask("reading") == other.ask("fitted") == {"details": {"lost": True}}
    assert "error" in other.ask("paired", model=token) and "error" in other.ask("compared", contest=token)
    assert "error" in other.ask("prepare", model=token, kind="path", index=0)
    assert "error" in other.ask("collect", offset=0)


def test_leaving_frees_everything_at_once_and_nothing_was_logged(visitor, caplog):
    caplog.set_level(logging.DEBUG)
    visitor.upload(csv_of(header="secret,age,colour,w,price"))
    visitor.ask("compared", contest=visitor.ask("fitted")["details"]["model"])
    space = workspace.workspace(visitor.session)
    held = [weakref.ref(thing) for thing in (space, space.table.value, space.model.value[1].design)]
    del space
    gc.disable()
    try:
        visitor.session.close()
        assert [thing() for thing in held] == [None] * 3
    finally:
        gc.enable()
    assert "secret" not in caplog.text


def test_a_download_comes_in_pieces_and_is_then_dropped(visitor, monkeypatch):
    monkeypatch.setattr(results, "PIECE", 500)
    visitor.upload(csv_of())
    size = visitor.ask("prepare", model=visitor.ask("fitted")["details"]["model"], kind="predictions", index=3)["size"]
    content = b"".join(base64.b64decode(visitor.ask("collect", offset=offset)) for offset in range(0, size, 500))
    assert len(content) == size and content.count(b"\n") == 41
    assert "error" in visitor.ask("collect", offset=0)


def test_a_link_holds_no_upload():
    settings, notes = DataSettings.from_link("data=own&response=14&penalty=ridge")
    assert (settings.data, settings.response, settings.penalty) == ("diabetes", None, "ridge") and len(notes) == 1
    texts = {name for name, field in DataSettings.fields().items() if getattr(field, "regex", None)}
    assert texts - DataSettings.unlinked == {"embed", "present", "scene", "inputs", "categories", "lambdas"}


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
    visitor.ask("paired", model=update["details"]["model"])
    visitor.ask("compared", contest=update["details"]["model"])
    assert caplog.text == ""


def test_what_the_links_in_the_text_claim(visitor):
    paths = visitor.ask("fitted", against="norm")["sources"]["paths/strong"]
    norm, coef, knots = np.array(paths["xs"][0]), np.array(paths["ys"]), sc.lar(*_diabetes(), lasso=True)
    corners = knots.standardized_coef
    for path, straight in zip(coef, corners, strict=True):
        np.testing.assert_allclose(path, np.interp(norm, np.abs(corners).sum(axis=0), straight), atol=0.02)

    df = visitor.ask("fitted", penalty="ridge", against="df")["sources"]["paths/strong"]["xs"][0]
    assert (df[-1], df[0]) == pytest.approx((0, 10), abs=0.03)

    contest = visitor.ask("compared", contest=visitor.ask("fitted", data="wide")["details"]["model"])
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
        query = visitor.ask("paired", model=visitor.ask("fitted", data=data, penalty=penalty)["details"]["model"])[
            "details"
        ]["embedded"]
        settings, notes = MainSettings.from_link(query)
        assert notes == [] and settings.penalty == penalty
        assert 0.2 < np.abs(settings.solve().coef).sum() / (abs(settings.b1) + abs(settings.b2)) < 0.8


def _diabetes():
    data = sc.datasets.diabetes()
    return data.X, data.y
