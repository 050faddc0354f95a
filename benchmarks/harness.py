"""What the page benchmarks share: the tests' server and browser helpers, the baseline, and tables."""

import contextlib
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import psutil

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests" / "support"))

from crowd import Crowd  # noqa: E402
from driver import Driver, installed_browser, launch  # noqa: E402
from serving import fetch, free_port, running_server, wait_until  # noqa: E402
from slow_link import SlowLink  # noqa: E402
from socket_client import SocketClient  # noqa: E402

__all__ = ["Crowd", "Driver", "SlowLink", "SocketClient", "fetch", "installed_browser", "launch", "running_server"]


@contextlib.contextmanager
def running_baseline(*options):
    """plain_app.py under `panel serve`."""
    port = free_port()
    command = [sys.executable, "-m", "panel", "serve", HERE / "plain_app.py", "--address=127.0.0.1", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--allow-websocket-origin=*", *options], **quiet) as process:
        try:
            process.url = f"http://127.0.0.1:{port}/plain_app"
            wait_until(lambda: fetch(process.url))
            yield process
        finally:
            for member in family(process):
                member.kill()


def family(server):
    process = psutil.Process(server.pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(server):
    return sum(member.cpu_times().user + member.cpu_times().system for member in family(server))


def megabytes(server):
    """Memory that workers share is counted once."""
    return sum(member.memory_full_info().pss for member in family(server)) / 1e6


def print_table(head, rows):
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def print_setting():
    packages = ", ".join(f"{name} {version(name)}" for name in ("panel", "bokeh"))
    print(f"Python {platform.python_version()}, {packages}, {psutil.cpu_count()} cores\n", flush=True)
