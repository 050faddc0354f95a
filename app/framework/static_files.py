"""The scripts, styles and fonts, compressed once and served under a hash of their contents."""

import gzip
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from bokeh.settings import settings

from .resources import ASSETS

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class StaticFile:
    media_type: str
    plain: bytes
    gzipped: bytes


@dataclass(frozen=True)
class StaticFiles:
    files: dict[str, StaticFile]
    version: str

    def url(self, name: str) -> str:
        return f"static/{self.version}/{name}"

    def modules(self, folder: str) -> list[str]:
        return [name for name in self.files if name.rpartition("/")[0] == folder and name.endswith(".js")]


@cache
def static_files() -> StaticFiles:
    paths = {path.relative_to(ASSETS).as_posix(): path for path in sorted(ASSETS.rglob("*"))}
    paths["bokeh.min.js"] = Path(settings.bokehjs_path()) / "js" / "bokeh.min.js"
    contents = {name: path.read_bytes() for name, path in paths.items() if path.suffix in MEDIA_TYPES}
    files = {
        name: StaticFile(MEDIA_TYPES[paths[name].suffix], data, gzip.compress(data, 6))
        for name, data in contents.items()
    }
    return StaticFiles(files, sha256(b"".join(contents.values())).hexdigest()[:12])
