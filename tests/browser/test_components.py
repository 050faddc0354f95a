"""The Panel components in a real browser: under `panel serve`, in a saved file and in JupyterLab."""

import contextlib
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect
from serving import fetch, free_port, wait_until
from slow_link import SlowLink

from shrinkage_app.components import Geometry

pytestmark = pytest.mark.server
ROOT = Path(__file__).parents[2]
TALL = {"viewport": {"width": 1366, "height": 1700}}
PATIENCE = 90_000  # ms. A first visit waits for Python to import Panel and the app


@contextlib.contextmanager
def running(url, *arguments, **popen):
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **popen) as process:
        try:
            wait_until(lambda: fetch(url))
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def slow_link():
    with SlowLink(f"http://127.0.0.1:{free_port()}/", round_trip=0.4) as link:
        yield link


@pytest.fixture(scope="module")
def apps(slow_link):
    url = f"http://127.0.0.1:{slow_link.port}/"
    scripts = [ROOT / "examples/four_figures.py", ROOT / "tests/support/components_app.py"]
    options = ["--address=127.0.0.1", f"--port={slow_link.port}", "--liveness"]
    options += [f"--allow-websocket-origin={urlsplit(it).netloc}" for it in (url, slow_link.url)]
    with running(f"{url}liveness", "panel", "serve", *scripts, *options):
        yield url


@pytest.fixture
def visit(visitor):
    """Opens an address with no network beyond this machine."""

    def opened(url):
        page = (driver := visitor(url, **TALL)).page
        page.problems = driver.problems
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        page.goto(url)
        return page

    return opened


def drag(within, handle, figure, x, y, steps=5):
    """Drag a handle to a point of a figure's data."""
    box = within.locator(f"[data-figure={figure}]")
    box.scroll_into_view_if_needed()
    expect(box).to_have_attribute("data-drawn", "", timeout=PATIENCE)
    handle.hover()
    corner = box.locator(".canvas").bounding_box()
    to_pixels = "(box, at) => box.closest('.component').lab.figures[box.dataset.figure].toPixels(...at)"
    left, top = box.evaluate(to_pixels, [x, y])
    box.page.mouse.down()
    box.page.mouse.move(corner["x"] + left, corner["y"] + top, steps=steps)
    box.page.mouse.up()


def shows(within, **slots):
    for name, text in slots.items():
        expect(within.locator(f"[data-slot={name}]").first).to_have_text(text, timeout=PATIENCE)


def says(page, text):
    expect(page.get_by_text(text)).to_be_visible(timeout=PATIENCE)


def allow_panel_s_style_sheets(page):
    """Outside `panel serve`, Panel can ask its own host for these. They were blocked, and the figures did without."""
    page.problems[:] = [it for it in page.problems if not re.search(r"/panel/.*\.css|net::ERR_FAILED", it)]


def test_the_example_s_figures_widgets_and_python_follow_each_other(visit, apps):
    page = visit(f"{apps}four_figures")
    geometry, path, thresholds = (page.locator(f"#{name}") for name in ("geometry", "path", "thresholds"))
    drag(page, page.get_by_test_id("ols-handle"), "plane", -2, -2)
    says(page, "β = (-1.25, -1.25): 2 of 2")  # each moves by λ/(1 + ρ)
    shows(geometry, coef1="−1.25")
    shows(thresholds, ols1="−2.00", lasso2="−0.80")

    drag(page, path.locator(".handle.cursor"), "paths", 0.5, 0)
    shows(geometry, lam="1.00")
    page.get_by_role("button", name="Ridge").click()
    says(page, "β = (-1.23, -1.23)")  # b·(1 + ρ)/(1 + ρ + λ)
    shows(path, kept="6")
    drag(page, thresholds.get_by_label("Least-squares estimate b₂"), "rules", 1, 1)
    shows(geometry, ols2="1.00")


def test_python_sets_each_of_two_components_and_they_can_leave(visit, apps):
    page = visit(f"{apps}components_app")
    first, second, path = page.locator(".first"), page.locator(".second"), page.locator("#path")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    shows(first, coef1="0.80")
    shows(second, budget="1.00", lam="1.36")
    press("default lambda")
    shows(second, budget="1.16", lam="1.20")
    press("budget")
    shows(first, coef1="1.45", coef2="0.05", lam="0.55")
    drag(page, path.locator(".handle.cursor"), "paths", 0.5, 0)
    says(page, "paths 1 None")
    press("lambda")  # the drag has not ended the references
    shows(path, lam="0.50")
    press("endless")
    shows(first, lam="∞", coef1="0")
    press("correlate")
    shows(first, coef1="1.58", coef2="0.18")

    def documents():
        return page.evaluate("Bokeh.documents.length")

    before = documents()
    for _ in range(2):
        press("remove")
        wait_until(lambda: documents() == before - 2)
        press("restore")
        shows(second, lam="1.20")
    drag(second, second.get_by_test_id("ols-handle"), "plane", -2, -2)
    shows(second, coef1="−1.25")
    shows(first, ols1="2.00")
    assert documents() == before


def test_over_a_slow_link_the_dot_neither_waits_nor_goes_back(visit, apps, slow_link):
    page = visit(f"{slow_link.url}components_app")
    first = page.locator(".first")
    first.locator(".component").evaluate(
        "root => { window.seen = []; root.lab.settings.watch(['b1'], ({ b1 }) => seen.push(b1)); }"
    )
    drag(first, first.get_by_test_id("ols-handle"), "plane", -2, 1, steps=60)
    assert first.locator("[data-slot=coef1]").text_content() == "−0.80"
    says(page, "first -2 1;")
    page.wait_for_timeout(500)
    seen = page.evaluate("seen")
    assert len(seen) > 50 and seen == sorted(seen, reverse=True) and seen[-1] == -2


def test_a_saved_component_can_be_dragged_with_no_python(visit, tmp_path):
    Geometry(b1=1).save(tmp_path / "saved.html", resources="inline")
    page = visit((tmp_path / "saved.html").as_uri())
    drag(page, page.get_by_test_id("ols-handle"), "plane", -2, -2)
    shows(page, coef1="−1.25")
    allow_panel_s_style_sheets(page)


@pytest.fixture
def jupyterlab(tmp_path):
    """The lab's first cells, up to its first figure, in a JupyterLab that keeps nothing and looks for no updates."""
    notebook = nbformat.read(ROOT / "examples/lab.ipynb", as_version=4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"][:3]
    nbformat.write(notebook, tmp_path / "lab.ipynb")
    port, token = free_port(), secrets.token_hex()
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = {**os.environ, **{name: str(tmp_path / name) for name in folders}, "JUPYTER_TOKEN": token}
    options = ["--ip=127.0.0.1", f"--port={port}", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--LabApp.extension_manager=readonly", "--ServerApp.jpserver_extensions=jupyter_lsp=True"]
    with running(f"http://127.0.0.1:{port}/api", "jupyterlab", *options, cwd=tmp_path, env=environment):
        yield f"http://127.0.0.1:{port}/lab/tree/lab.ipynb?token={token}"


def test_the_dot_is_dragged_in_jupyterlab(visit, jupyterlab):
    page = visit(jupyterlab)
    page.get_by_text("| Idle").wait_for()

    def run(cell):
        page.locator(".jp-CodeCell .jp-InputPrompt").nth(cell).click()
        page.evaluate("jupyterapp.commands.execute('notebook:run-cell').then(() => {})")

    run(0)
    run(1)
    dot = page.get_by_test_id("ols-handle")
    drag(page, dot, "plane", -2, -2)
    says(page, "Python sees β = (-1.25, -1.25)")
    dot.press("ArrowLeft")
    dot.press("ArrowDown")
    says(page, "Python sees β = (-1.30, -1.30)")
    run(2)  # it changes ρ, so new formulas come through the notebook's channel
    shows(page, coef1="1.70", coef2="0.30")

    before = page.evaluate("Bokeh.documents.filter(it => it.get_model_by_name('solution')).length")
    run(1)
    shows(page, coef1="1.16")
    assert page.evaluate("Bokeh.documents.filter(it => it.get_model_by_name('solution')).length") == before == 2
    page.close()
    allow_panel_s_style_sheets(page)
