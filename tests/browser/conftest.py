import pytest
from driver import PHONE, Driver, launch
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visitor(browser, request):
    """Makes visitors. The test fails if any of them met a browser error or asked another host."""
    drivers = []

    def new(root=None, **context):
        drivers.append(Driver(browser, root or request.getfixturevalue("server").url, **context))
        return drivers[-1]

    yield new
    for driver in drivers:
        driver.context.close()
    assert [problem for driver in drivers for problem in driver.problems] == []


@pytest.fixture
def laptop(visitor):
    return visitor()


@pytest.fixture
def phone(visitor):
    return visitor(**PHONE)
