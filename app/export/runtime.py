"""Pyodide and NumPy's build for it: fetched with npm and pip, checked against their hashes, and cached."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ..framework.errors import UserError


@dataclass(frozen=True)
class Download:
    file: str
    sha256: str
    client: str
    arguments: str  # they leave the file in the working folder


# The two go together: the wheel's platform is that of this Pyodide.
PYODIDE = Download(
    "pyodide-314.0.7.tgz",
    "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0",
    "npm",
    "pack pyodide@314.0.7 --ignore-scripts",
)
NUMPY = Download(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "pip",
    "download numpy==2.6.0 --no-deps --only-binary :all: --python-version 3.14 --platform pyemscripten_2026_0_wasm32",
)
CURES = {"npm": "Install Node.js, which brings it", "pip": "Install it with `python -m ensurepip`"}


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shrinkage-lab"


def node() -> str:
    if found := shutil.which("node"):
        return found
    raise UserError("an export needs Node.js 18 or newer, with npm. Install it from nodejs.org, and run this again")


def _command(client: str) -> list[str] | None:
    if client == "pip" and not subprocess.run([sys.executable, "-c", "import pip"], capture_output=True).returncode:
        return [sys.executable, "-m", "pip"]
    return [found] if (found := shutil.which(client)) else None


def fetch(download: Download) -> bytes:
    cached = cache_folder() / download.file
    if cached.is_file() and sha256(content := cached.read_bytes()).hexdigest() == download.sha256:
        return content
    by_hand = f"put {download.file} in {cached.parent}"
    if (command := _command(download.client)) is None:
        raise UserError(f"the first export needs {download.client}. {CURES[download.client]}, or {by_hand}")
    print(f"Fetching {download.file} with {download.client}…", flush=True)
    cached.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cached.parent) as folder:
        run = subprocess.run([*command, *download.arguments.split()], cwd=folder, capture_output=True, text=True)
        if run.returncode or not (fetched := Path(folder, download.file)).is_file():
            said = run.stderr.strip()[-600:]
            raise UserError(f"{download.client} could not fetch it. Check the network, or {by_hand}.\n{said}")
        if sha256(content := fetched.read_bytes()).hexdigest() != download.sha256:
            raise UserError(f"the {download.file} that {download.client} fetched has the wrong hash, and was not used")
        fetched.replace(cached)
    return content
