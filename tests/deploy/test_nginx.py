"""deploy/nginx.conf, in real nginx, before two replicas under a path prefix."""

import subprocess

import psutil
import pytest
from serving import fetch, free_port, wait_until

MAIN = """daemon off; pid {0}/pid; error_log {0}/errors; events {{}}
http {{
    client_body_temp_path {0}; proxy_temp_path {0}; fastcgi_temp_path {0}; uwsgi_temp_path {0}; scgi_temp_path {0};
    proxy_max_temp_file_size 0;
    include {0}/lab.conf;
}}"""


@pytest.fixture
def site(checkout, tmp_path, start_server):
    replicas = [start_server("--prefix", "/courses/lab") for _ in range(2)]
    port, config = free_port(), (checkout / "deploy/nginx.conf").read_text()
    for number, replica in enumerate(replicas, 1):
        config = config.replace(f"lab-{number}:5006", replica.url.split("/")[2])
    (tmp_path / "lab.conf").write_text(config.replace("listen 8080", f"listen 127.0.0.1:{port}"))
    (tmp_path / "nginx.conf").write_text(MAIN.format(tmp_path))
    with subprocess.Popen(["nginx", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            url = f"http://127.0.0.1:{port}/courses/lab/"
            wait_until(lambda: fetch(url + "healthz"))
            yield url, replicas
        finally:
            nginx.terminate()


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_students_from_one_address_spread_out_and_survive_a_replica(site, drive_main_page, stop):
    url, replicas = site
    students = [drive_main_page(url) for _ in range(4)]
    assert all(len(psutil.Process(replica.pid).net_connections()) > 1 for replica in replicas)

    getattr(replicas[0], stop)()
    replicas[0].wait(30)
    for student in students:
        student.page.evaluate("lab.settings.set({rho: -0.5})")
        assert student.settle().page.get_by_test_id("solution").get_attribute("data-coef") == "2,2"
    assert sorted(student.page.evaluate("lab.connection.store.state.session") for student in students) == [1, 1, 2, 2]
    assert fetch(url[:-1]).url == url
    drive_main_page(url)
