"""Every page opens, and the dot drags, in Firefox and in WebKit, the engine of every browser on an iPhone.

Needs firefox-esr, geckodriver, webkit2gtk-driver and Xvfb; .ci/run installs them.
"""

import os
import shutil
import subprocess

import pytest
from driver import SCRIPTS
from exporting import hosting
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from shrinkage_app.course import PAGES
from shrinkage_core.plane import Plane

PROBE = (SCRIPTS / "probe.js").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE) as xvfb:
        yield f":{int(xvfb.stdout.readline())}"
        xvfb.terminate()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, display):
    env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        browser = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"), env=env))
    else:
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        browser = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    browser.set_script_timeout(60)
    browser.set_window_size(1366, 860)
    yield browser
    browser.quit()


def call(engine, method, *values):
    return engine.execute_script("return probe[arguments[0]](...arguments[1])", method, values)


def open_page(engine, url):
    engine.get(url)
    engine.execute_script(PROBE)
    call(engine, "watchErrors")
    call(engine, "settled")
    WebDriverWait(engine, 30).until(lambda _: engine.execute_script("return lab.connection.online"))


@pytest.mark.parametrize("name", PAGES)
def test_the_page_opens_and_draws_every_figure(engine, server, name):
    open_page(engine, server.url + PAGES[name].path)
    call(engine, "showAll")
    call(engine, "settled")
    assert call(engine, "undrawn") == [] == engine.execute_script("return probe.errors")
    assert engine.find_element(By.ID, "notices").text == ""


def test_the_dot_drags(engine, server):
    open_page(engine, server.url + "?lam=0.4")
    start, end = (call(engine, "pixel", "plane", *point) for point in [(2, 0.6), (-1, 2)])
    gesture = ActionChains(engine, duration=0).click_and_hold(
        engine.find_element(By.CSS_SELECTOR, "[data-testid=ols-handle]")
    )
    for _ in range(4):
        gesture.move_by_offset(*(round((to - at) / 4) for at, to in zip(start, end, strict=True)))
    gesture.release().perform()
    call(engine, "settled")
    readout = engine.find_element(By.CSS_SELECTOR, "[data-testid=solution]")
    ols, coef = ([float(it) for it in readout.get_attribute(f"data-{name}").split(",")] for name in ("ols", "coef"))
    assert ols == pytest.approx([-1, 2], abs=0.12)
    assert coef == pytest.approx(Plane(0.6, 1, tuple(ols)).at_lambda(0.4).coef)


def test_a_held_arrow_key_throws_nothing(engine, server):
    open_page(engine, server.url + "?rho=0.9")
    engine.find_element(By.CSS_SELECTOR, "input[type=range][data-field=rho]").send_keys(Keys.ARROW_LEFT * 130)
    WebDriverWait(engine, 30).until(lambda _: "rho=-0.4&" in engine.current_url)
    assert engine.execute_script("return probe.errors") == []


def test_an_export_drags_and_its_python_computes_and_can_be_interrupted(engine, exported):
    with hosting(exported) as host:
        test_the_dot_drags(engine, host)
        open_page(engine, host.url + "data/index.html")
        WebDriverWait(engine, 120).until(lambda _: engine.find_elements(By.CSS_SELECTOR, "html[data-python=ready]"))
        engine.execute_script("lab.settings.set({ data: 'wide', mc_reps: 20 })")  # minutes of work
        WebDriverWait(engine, 90).until(lambda _: engine.find_elements(By.CSS_SELECTOR, "progress[value^='0.']"))
        engine.execute_script("lab.settings.set({ data: 'houses', mc_reps: 2 })")
        call(engine, "settled")
        assert engine.find_element(By.CSS_SELECTOR, "[data-slot=response]").get_attribute("textContent") == "price"
