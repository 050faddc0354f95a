"""Writes an export with the real command, and serves it as the plainest of hosts would."""

import contextlib
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from shrinkage_app.framework.resources import ASSETS

SUBFOLDER = "~lecturer/term 2"
COURSE = """
data.houses = { response = "price" }
data.visits = { response = "score", groups = "patient", inputs = ["ward", "day", "dose"] }
sets.week1 = { title = "Week 1", questions = ["soft-threshold", "drag-to-zero", "why-zeros"] }
"""


def write_course(folder):
    """The whole lesson, with a set of questions, a table of numbers, and one of mixed columns."""
    (folder / "data").mkdir(exist_ok=True)
    shutil.copy(ASSETS / "new-course" / "data" / "houses.csv", folder / "data")
    rows = [
        f"p{i // 2},{'abc'[i % 3]},2024-{i % 12 + 1:02}-15,{i * 7 % 11 or ''},{i * 7 % 11 + i % 7 / 3}"
        for i in range(60)
    ]
    (folder / "data" / "visits.csv").write_text("\n".join(["patient,ward,day,dose,score", *rows]))
    (folder / "course.toml").write_text(COURSE)
    return folder


def export(folder, *options):
    subprocess.run([sys.executable, "-m", "shrinkage_app", "export", folder, *options], check=True)
    return folder


class PlainHandler(SimpleHTTPRequestHandler):
    """It compresses nothing, and answers 503 to any address that holds one of the server's `refused` words."""

    protocol_version = "HTTP/1.1"

    def translate_path(self, path):
        return super().translate_path(path.replace(self.server.prefix, "/", 1) if self.server.prefix in path else "/-")

    def do_GET(self):
        if any(word in self.path for word in self.server.refused):
            return self.send_error(503)
        super().do_GET()

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder):
    """Yields the server, with the site's address as `url`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHandler, directory=folder)) as host:
        host.prefix, host.refused = f"/{SUBFOLDER.replace(' ', '%20')}/", []
        host.url = f"http://127.0.0.1:{host.server_port}{host.prefix}"
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
