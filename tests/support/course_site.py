"""A stand-in for Moodle. It serves a SCORM zip's files, and keeps what scorm-again's runtime commits for each learner.

Like Moodle it has no folder's index, and knows only the older types of file.
"""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
CONTENT = "/content/7/"
TYPES = {".html": "text/html", ".js": "application/x-javascript", ".css": "text/css", ".svg": "image/svg+xml"}
PLAYER = b"""<!doctype html><title>Course site</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width">
<script src="/runtime.js"></script><script type="module" src="/player.js"></script>
<iframe name="package" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>"""


def from_npm(path):
    if not (NODE_MODULES / path).exists():
        pytest.skip(f"needs {path}: run npm install")
    return NODE_MODULES / path


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        if path.startswith("/record/"):
            return self._send(json.dumps({"cmi": self.server.resumed(Path(path).name)}).encode())
        if path not in self.server.files:
            return self.send_error(404)
        self._send(self.server.files[path], TYPES.get(Path(path).suffix, "document/unknown"))

    def do_POST(self):
        committed = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.is_saving:
            self.server.records[Path(self.path).name] = committed["cmi"]
        self._send(
            json.dumps({"result": self.server.is_saving, "errorCode": 0 if self.server.is_saving else 101}).encode()
        )

    def _send(self, body, media_type="application/json"):
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class CourseSite(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, package):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.records, self.is_saving = {}, True
        self.upload(package)

    def upload(self, package):
        """Only the files that the manifest lists are served."""
        with ZipFile(package) as archive:
            resource = ElementTree.fromstring(archive.read("imsmanifest.xml")).find(".//{*}resource")
            paths = [unquote(file.get("href")) for file in resource]
            self.files = {CONTENT + path: archive.read(path) for path in paths} | {
                "/player.html": PLAYER,
                "/player.js": Path(__file__).with_name("scorm_player.js").read_bytes(),
                "/runtime.js": from_npm("scorm-again/dist/scorm12.js").read_bytes(),
            }
        self.launch = resource.get("href")

    def link_for(self, learner):
        return f"{self.url}player.html?learner={learner}&launch={self.launch}"

    def resumed(self, learner):
        record = self.records.get(learner, {})
        core = {name: record["core"][name] for name in ("lesson_location", "lesson_status", "score") if record}
        kept = {name: record[name] for name in ("suspend_data", "interactions") if record}
        return {"core": {"student_id": learner, "entry": "resume" if record else "ab-initio", **core}, **kept}


@contextlib.contextmanager
def running_course_site(package):
    with CourseSite(package) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
