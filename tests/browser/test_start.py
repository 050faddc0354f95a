import numpy as np
import pytest
from showing import value

from shrinkage_app.chapters.start.plane import plane

NO_SERVER = "() => { lab.connection.ask = () => { throw new Error('a drag asked the server'); }; }"


def expect_least_squares(visitor):
    x, y = np.arange(1, 13), [visitor.settings()[f"y{plant}"] for plant in range(1, 13)]
    coef, [rss], *_ = np.polyfit(x, y, 1, full=True)
    assert visitor.source("line", "residuals")["fitted"] == pytest.approx(np.polyval(coef, x))
    assert value(visitor.slot("line_rss")) == pytest.approx(rss, abs=0.005)


def test_the_line_follows_a_point_without_the_server_and_the_link_keeps_it(laptop):
    page = laptop.open("start").page
    page.evaluate(NO_SERVER)
    laptop.drag(page.get_by_label("Height of plant 11"), "line", 6, 2)
    assert laptop.settings()["y11"] == 2
    expect_least_squares(laptop)
    page.wait_for_url("**y11=2&*")
    page.reload()
    assert laptop.settle().source("line", "points")["y"][10] == 2
    squares = laptop.source("line", "squares")
    corners = [laptop.pixel("line", squares[x][10], squares[y][10]) for x, y in [("left", "y"), ("right", "fitted")]]
    width, height = np.abs(np.subtract(*corners))
    assert width == pytest.approx(height, abs=0.5)


def test_points_on_a_line_have_no_residual(laptop):
    laptop.open("start?" + "&".join(f"y{plant}={0.7 * plant:.1f}" for plant in range(1, 13)))
    assert (laptop.slot("line_rss"), laptop.slot("intercept"), laptop.slot("slope")) == ("0", "0", "+ 0.70")


def test_a_model_is_dragged_without_the_server_and_lies_on_its_ellipse(laptop):
    page = laptop.open("start?rho=0.8&seed=4#plane").page
    page.evaluate(NO_SERVER)
    laptop.drag(page.get_by_label("Your model"), "plane", -1, 2)
    coef, sample = [laptop.settings()[name] for name in ("beta1", "beta2")], plane(0.8, 4).details
    assert coef == pytest.approx([-1, 2], abs=0.03)
    ellipse = laptop.source("plane", "ellipse")
    models = np.column_stack([coef, [ellipse["x"], ellipse["y"]]])
    rss = np.sum((sample.y[:, None] - sample.y.mean() - sample.X @ models) ** 2, axis=0)
    assert rss == pytest.approx(value(laptop.slot("plane_rss")), abs=0.05)


@pytest.mark.parametrize("link", ["start#plane", "start?embed=plane", "start?present=plane"])
def test_the_plane_is_square(laptop, link):
    laptop.open(link).show("plane")
    width, height = np.abs(np.subtract(laptop.pixel("plane", 0, 0), laptop.pixel("plane", 3, 3)))
    assert width == pytest.approx(height, abs=0.5)


def test_a_finger_moves_the_point_that_it_touches(phone):
    before = phone.open("start").settings()
    phone.swipe(phone.pixel("line", 5, before["y5"]), phone.pixel("line", 5, 9))
    assert [name for name, it in phone.settings().items() if it != before[name]] == ["y5"]
    expect_least_squares(phone)
