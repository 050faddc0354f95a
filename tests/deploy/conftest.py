from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def drive_main_page(visitor):
    """Drags the dot, which needs the page's scripts, and changes the correlation, which needs its socket."""

    def drive(url):
        driver = visitor(url).open("?lam=0.5")
        driver.drag(driver.page.get_by_test_id("ols-handle"), "plane", 3.3, 3.3)
        driver.page.evaluate("lab.settings.set({rho: 0})")
        assert driver.settle().page.get_by_test_id("solution").get_attribute("data-coef") == "2.5,2.5"
        return driver

    return drive
