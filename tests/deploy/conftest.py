import contextlib
import subprocess
from pathlib import Path

import pytest
from serving import fetch, free_port, wait_until

MAIN = """daemon off; pid {0}/pid; error_log {0}/errors; events {{}}
http {{
    client_body_temp_path {0}; proxy_temp_path {0}; fastcgi_temp_path {0}; uwsgi_temp_path {0}; scgi_temp_path {0};
    proxy_max_temp_file_size 0;
    include {0}/lab.conf;
}}"""


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def behind_nginx(checkout, tmp_path, start_server):
    """Starts two replicas under a path prefix, and deploy/nginx.conf in real nginx. Gives its address, and them."""

    def start(*options, **popen):
        replicas = [start_server("--prefix", "/courses/lab", *options, **popen) for _ in range(2)]
        port, config = free_port(), (checkout / "deploy/nginx.conf").read_text()
        for number, replica in enumerate(replicas, 1):
            config = config.replace(f"lab-{number}:5006", replica.url.split("/")[2])
        (tmp_path / "lab.conf").write_text(config.replace("listen 8080", f"listen 127.0.0.1:{port}"))
        (tmp_path / "nginx.conf").write_text(MAIN.format(tmp_path))
        stack.callback(stack.enter_context(subprocess.Popen(["nginx", "-c", tmp_path / "nginx.conf"])).terminate)
        url = f"http://127.0.0.1:{port}/courses/lab/"
        wait_until(lambda: fetch(url + "healthz"))
        return url, replicas

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def drive_main_page(visitor):
    """Drags the dot, which needs the page's scripts, and changes the correlation, which needs its socket."""

    def drive(url):
        driver = visitor(url).open("?lam=0.5")
        driver.drag(driver.page.get_by_test_id("ols-handle"), "plane", 3.3, 3.3)
        driver.page.evaluate("lab.settings.set({rho: 0})")
        assert driver.settle().page.get_by_test_id("solution").get_attribute("data-coef") == "2.5,2.5"
        return driver

    return drive
