"""What holds for every built-in scene, and the mistakes that a lecturer makes in a file of her own."""

import pickle
from pathlib import Path

import pytest

from shrinkage_app.course import PAGES, shell
from shrinkage_app.course.scenes import built_in, for_browser, read_scenes
from shrinkage_app.quiz import bank

VIEW = '[[scene]]\nid = "mine"\nlink = "/?lam=0#geometry"\nquestion = "Which?"\nanswer = "This."\n'


def faults_and_scenes(path):
    faults = []
    scenes = read_scenes(path, faults, bank().questions, lambda page: shell(page).html({}))
    return list(map(str, faults)), scenes


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "scenes.toml").write_text(text, encoding="utf-8")
        return faults_and_scenes(tmp_path / "scenes.toml")

    return read


@pytest.mark.parametrize("name", sorted({scene.page for scene in built_in()}))
def test_the_lessons_scenes_name_only_what_their_pages_have(name):
    assert faults_and_scenes(PAGES[name].assets / "scenes.toml")[0] == []


def test_every_scene_has_its_own_id_and_something_to_reveal():
    scenes = built_in()
    assert len({scene.id for scene in scenes}) == len(scenes) and scenes[-1].ask
    for it in scenes:
        moves = it.settings(it.asking).to_browser() != it.settings(it.revealing).to_browser()
        assert moves or it.hide or it.ask, it.id
    assert pickle.loads(pickle.dumps(scenes)) == scenes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (VIEW + 'reveal = "lamm=1"', ["line 6", "reveal", "Did you mean “lam”"]),
        (VIEW + 'reveal = "rho=7"', ["line 6", "rho must be"]),
        (VIEW + 'hide = "readout"', ["line 6", "square brackets"]),
        (VIEW + 'hide = ["plane/trial"]', ["Did you mean “plane/trail”"]),
        (VIEW + 'proof = "coeff2"', ["Did you mean “coef2”"]),
        (VIEW + 'titel = "Mine"', ["Did you mean “title”"]),
        (VIEW.replace("#geometry", ""), ["line 3", "must end with the stage"]),
        (VIEW.replace("#geometry", "#geometri"), ["Did you mean “geometry”"]),
        (VIEW.replace("/?", "/whi?"), ["Did you mean “/why”"]),
        (VIEW.replace('answer = "This."', ""), ["answer", "missing"]),
        (VIEW.replace("mine", "mine-answer"), ["taken"]),
        (VIEW + VIEW, ["scene 2", "same id"]),
        ('[[scene]]\nid = "mine"\nask = "why-zero"', ["Did you mean “why-zeros”"]),
    ],
)
def test_a_mistake_is_named_with_its_file_and_scene(read, text, words):
    (fault,), _ = read(text)
    assert all(word in fault for word in ["scenes.toml", "“mine", *words]), fault


def test_all_mistakes_are_listed_and_the_sound_scenes_kept(read):
    faults, scenes = read(VIEW.replace("mine", "a") + 'reveal = "x=1"\n' + VIEW + '[[scene]]\nid = "b"\nask = "none"')
    assert len(faults) == 2 and [(it.id, it.title) for it in scenes] == [("mine", "Which?")]


def test_a_reveal_can_take_a_field_away(read):
    _, (scene,) = read(VIEW + 'reveal = "λ=&t=1"')
    assert scene.revealing == "t=1"


@pytest.mark.parametrize(("start", "side"), [("0", "left"), ("inf", "right")])
def test_beyond_is_where_the_reveal_takes_the_cursor(read, start, side):
    _, scenes = read(VIEW.replace("lam=0", f"lam={start}") + 'reveal = "lam=1"')
    assert for_browser(PAGES["main"], scenes)[0]["beyond"] == side


def test_the_manuals_example_is_sound(read):
    manual = (Path(__file__).parents[2] / "docs" / "presenting.md").read_text(encoding="utf-8")
    faults, scenes = read(manual.split("```toml")[1].split("```")[0])
    assert faults == [] and len(scenes) == 2
