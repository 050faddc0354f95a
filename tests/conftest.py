"""A real server and a real browser, for the tests that need them."""

import contextlib
from pathlib import Path

import pytest
from driver import PATIENCE, PHONE, Driver, launch
from exporting import export, hosting, write_course
from playwright.sync_api import expect, sync_playwright
from room_pages import RoomPage
from serving import running_server

pytest.register_assert_rewrite("quiz_claims")
expect.set_options(timeout=PATIENCE)


def pytest_addoption(parser):
    parser.addoption("--export", action="store_true", help="open pages on an export, and not on a server")
    parser.addoption(
        "--exported",
        type=Path,
        metavar="FOLDER",
        help="an export to use again: with --export of the lesson, or else of `course_folder`",
    )


def pytest_collection_modifyitems(config, items):
    if config.option.export:
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("server")])
        items[:] = [it for it in items if not it.get_closest_marker("server")]


@pytest.fixture(scope="session")
def course_folder(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="session")
def exported(request, course_folder, tmp_path_factory):
    return request.config.option.exported or export(tmp_path_factory.mktemp("export"), "--course", course_folder)


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    option = request.config.option
    lesson = option.export and (option.exported or export(tmp_path_factory.mktemp("lesson")))
    with hosting(lesson) if lesson else running_server() as it:
        yield it


@pytest.fixture
def start_server():
    """For a test that needs options of its own, or that stops the server."""
    with contextlib.ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(running_server(*options, **more))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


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


@pytest.fixture
def room_page(browser):
    """Makes browsers that run a room's scripts alone. The test fails if any of them threw."""
    contexts, errors = [], []

    def new(root):
        contexts.append(browser.new_context())
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return RoomPage(contexts[-1], root)

    yield new
    for context in contexts:
        context.close()
    assert errors == []
