"""A real server, for the tests that need one."""

import contextlib
import re
import subprocess
import sys

import pytest


@contextlib.contextmanager
def running_server(*options, command=(sys.executable, "-m", "shrinkage_app"), **popen):
    """Yields the process, with its address as `url`. Later options win, so a test can name a port."""
    arguments = [*command, "serve", "--no-browser", "--port", "0", *map(str, options)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, encoding="utf-8", **popen) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, "the server did not start"
            process.url = address[0]
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server():
    with running_server() as process:
        yield process


@pytest.fixture
def start_server():
    """For a test that needs options of its own, or that stops the server."""
    with contextlib.ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(running_server(*options, **more))
