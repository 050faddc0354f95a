"""Builds the image and runs it: with Docker where an engine answers, and otherwise with buildah, as root."""

import contextlib
import json
import os
import shutil
import subprocess
import time

import psutil
from serving import fetch, free_port, wait_until

from shrinkage_app.course import PAGES

NAME = "shrinkage-lab-check"
BASE_PACKAGES = "python3,python3-venv,python-is-python3,ca-certificates"


def run(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout.strip()


@contextlib.contextmanager
def with_docker(checkout, port, _):
    """Yields a function that runs a command in the container, its health check, and a function that stops it."""
    run("docker", "build", "--tag", NAME, checkout)
    container = run("docker", "run", "--detach", "--read-only", "--publish", f"127.0.0.1:{port}:5006", NAME)
    health = json.loads(run("docker", "inspect", NAME))[0]["Config"]["Healthcheck"]["Test"][1:]
    try:
        yield (
            lambda *command: run("docker", "exec", container, *command),
            health,
            lambda: run("docker", "stop", container),
        )
    finally:
        run("docker", "rm", "--force", container)


@contextlib.contextmanager
def with_buildah(checkout, port, folder):
    """Needs no image registry: the base is made from Debian's packages."""

    def buildah(*arguments):
        return ["buildah", "--storage-driver=vfs", f"--root={folder}/images", f"--runroot={folder}/run", *arguments]

    run("debootstrap", "--variant=minbase", f"--include={BASE_PACKAGES}", "bookworm", folder / "base")
    shutil.rmtree(folder / "base/var/cache/apt")
    base = run(*buildah("from", "scratch"))
    run(*buildah("add", "--quiet", base, folder / "base", "/"))
    run(*buildah("commit", "--quiet", "--rm", base, "base"))
    certificates = "--volume=/etc/ssl/certs/ca-certificates.crt:/etc/ssl/certs/ca-certificates.crt:ro"
    build = ["bud", "--isolation=chroot", "--format=docker", "--build-arg=BASE=localhost/base", certificates]
    run(*buildah(*build, f"--tag={NAME}", checkout))
    config = json.loads(run(*buildah("inspect", "--type=image", NAME)))["Docker"]["config"]

    # A user who is not root can write only to these, so covering them makes the file system read-only.
    (folder / "empty").mkdir()
    covers = [f"--volume={folder}/empty:{place}:ro" for place in ("/tmp", "/var/tmp", "/dev/shm")]
    settings = [
        f"--env=SHRINKAGE_LAB_PORT={port}",
        "--env=SHRINKAGE_LAB_HOST=127.0.0.1",
    ]  # it shares the host's network
    inside = buildah("run", "--isolation=chroot", *covers, *settings, run(*buildah("from", NAME)), "--")
    container = subprocess.Popen([*inside, *config["Entrypoint"], *config["Cmd"]], stdin=subprocess.DEVNULL)

    def stop():
        if container.poll() is None:
            next(it for it in psutil.Process(container.pid).children(True) if it.name() == "shrinkage-lab").terminate()
            assert container.wait(30) == 0

    try:
        yield lambda *command: run(*inside, *command), config["Healthcheck"]["Test"][1:], stop
    finally:
        stop()
        shutil.rmtree(folder)


def test_the_image_serves_every_page_and_stops_when_asked(checkout, tmp_path, drive_main_page):
    engine = shutil.which("docker") and subprocess.run(["docker", "info"], capture_output=True).returncode == 0
    assert engine or os.geteuid() == 0, "this check needs Docker, or buildah and debootstrap as root"
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    with (with_docker if engine else with_buildah)(checkout, port, tmp_path) as (inside, health_check, stop):
        wait_until(lambda: fetch(url + "healthz"), 180)
        inside(*health_check)
        assert inside("id", "-u") == "10001"
        print("The virtual environment takes", inside("du", "-sh", "/opt/lab"))
        driver = drive_main_page(url)
        for page in PAGES.values():
            assert driver.open(page.path).page.locator("#notices").inner_text() == ""
        driver.page.close()
        asked = time.monotonic()
        stop()
        assert time.monotonic() - asked < 9  # after ten seconds Docker would have killed it instead
