"""Installed away from the checkout, from a wheel and from a git URL."""

import subprocess
import sys
import zipfile

import pytest


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run("git", "clone", "--quiet", checkout, folder / "clone")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, folder / "clone")
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_and_claims_only_its_own_names(checkout, wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    places = {"shrinkage_core": "shrinkage_core", "app": "shrinkage_app", "assets": "shrinkage_app/assets"}
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", *places, cwd=checkout).split()
    assert packed == {
        places[top] + "/" + rest for top, rest in (name.split("/", 1) for name in tracked) if "pictures/" not in rest
    }


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_serves_the_page(origin, checkout, wheel, tmp_path, start_server, drive_main_page):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", wheel if origin == "wheel" else f"git+{checkout.as_uri()}")
    server = start_server(command=[tmp_path / "venv/bin/shrinkage-lab"], cwd=tmp_path)
    drive_main_page(server.url)
