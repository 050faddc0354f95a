"""Install Shrinkage Lab into a folder of its own, then run it. Needs nothing but Python 3.11 or newer.

python3 lab.py [arguments]          the same as `shrinkage-lab [arguments]`
python3 lab.py test [arguments]     the tests, with any arguments passed to pytest
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: object) -> bool:
    return subprocess.call([str(word) for word in command], cwd=ROOT) == 0


def install(extras: str) -> None:
    """Does nothing, and needs no network, if this pyproject.toml has been installed from this folder before."""
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {ENVIRONMENT.name}; the first time takes a minute or two.", flush=True)
    if not succeeds(sys.executable, "-m", "venv", ENVIRONMENT):
        sys.exit("Python could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_bytes(wanted)


def get_browser() -> None:
    """The tests use a Chromium that is already here, or else Debian's, or else Playwright's own."""
    sys.path.insert(0, str(ROOT / "tests" / "support"))
    from driver import installed_browser

    if installed_browser():
        return
    debian = Path("/etc/os-release").exists() and "\nID=debian" in Path("/etc/os-release").read_text()
    if not (debian and os.geteuid() == 0) and succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        return
    if shutil.which("apt-get"):
        browser = "chromium-headless-shell" if debian else "chromium"
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        if succeeds(*apt, "update", "-qq") and succeeds(*apt, "install", "-qq", "--no-install-recommends", browser):
            return
    sys.exit("No browser could be installed. Install Chromium or Chrome, and set CHROMIUM to its path.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Shrinkage Lab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[test]")
        get_browser()
        return int(not succeeds(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments[1:]))
    install("")
    command = [str(PYTHON), "-m", "shrinkage_app", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the server itself
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:  # which has reached the command too
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
