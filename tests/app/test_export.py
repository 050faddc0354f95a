"""The export's folder and downloads. tests/export has the tests that need Pyodide."""

import json
import sys
from dataclasses import replace
from hashlib import sha256

import numpy as np
import pytest

from shrinkage_app.commands.main import main
from shrinkage_app.export import plain_json, runtime
from shrinkage_app.export.folder import RECORD, write_folder
from shrinkage_app.framework import wire
from shrinkage_app.framework.errors import UserError
from shrinkage_app.framework.update import Update


def listing(folder):
    return {it.relative_to(folder).as_posix() for it in folder.rglob("*")} - {RECORD}


def test_a_new_export_replaces_the_last_and_leaves_other_files(tmp_path):
    write_folder({"index.html": b"1", "static/1/a.js": b""}, tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    write_folder({"index.html": b"2", "static/2/a.js": b""}, tmp_path)
    assert listing(tmp_path) == {"CNAME", "index.html", "static", "static/2", "static/2/a.js"}
    assert (tmp_path / "index.html").read_bytes() == b"2"
    with pytest.raises(UserError, match="in the way"):
        write_folder({"CNAME": b""}, tmp_path)
    assert (tmp_path / "CNAME").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", RECORD])
def test_another_folder_or_a_file_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("[]")
    for target in (tmp_path, tmp_path / name):
        with pytest.raises(SystemExit, match="not an earlier export"):
            main(["export", str(target)])
    assert [(it.name, it.read_text()) for it in tmp_path.iterdir()] == [(name, "[]")]


def test_a_download_is_checked_and_cached_and_a_missing_client_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=r"needs npm\. Install Node\.js"):
        runtime.fetch(runtime.PYODIDE)
    download = runtime.Download("a.tgz", sha256(b"right").hexdigest(), "npm", "wrong")
    client = [sys.executable, "-c", "import sys; open('a.tgz', 'w').write(sys.argv[1])"]
    monkeypatch.setattr(runtime, "_command", lambda name: client)
    with pytest.raises(UserError, match="wrong hash"):
        runtime.fetch(download)
    assert listing(runtime.cache_folder()) == set()
    assert runtime.fetch(replace(download, arguments="right")) == b"right" == runtime.fetch(download)


def test_the_browsers_json_is_the_servers():
    update = Update({1: np.int64(2), "gaps": [np.nan, -np.inf], "flag": np.True_}).fill(a='NaN \\" -Infinity λ')
    update.draw("figure", "source", x=np.array([[0.5, np.nan]]).T, y=np.arange(2))
    assert json.loads(plain_json.dumps(update, wire._plain)) == json.loads(wire.to_json(update))


def test_a_missing_node_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=r"needs Node\.js 18"):
        runtime.node()
