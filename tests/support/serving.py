"""Runs the real server in a process of its own."""

import contextlib
import re
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

SERVE = (sys.executable, "-m", "shrinkage_app")
FAULTY = (sys.executable, Path(__file__).with_name("faulty_server.py"))
REDIS = ["redis-server", "--save", "", "--appendonly", "no"]


def limited(command, files, hard=False):
    """The command, under a limit on open files. It may raise a limit that is not hard."""
    return ["sh", "-c", f'ulimit {"" if hard else "-S"} -n {files} && exec "$@"', "sh", *command]


@contextlib.contextmanager
def running_server(*options, command=SERVE, **popen):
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


@contextlib.contextmanager
def running_redis(port, **popen):
    command = [*REDIS, "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **popen) as process:
        try:
            wait_until(lambda: not socket.create_connection(("127.0.0.1", port)).close())
            process.url = f"redis://127.0.0.1:{port}"
            yield process
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    """Returns what the condition gave. A connection error counts as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise TimeoutError(f"still not true after {seconds} s")


def fetch(url, **headers):
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=90) as response:
        response.body = response.read()
        return response
