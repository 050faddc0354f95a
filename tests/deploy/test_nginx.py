"""deploy/nginx.conf, in real nginx, before two replicas under a path prefix."""

import psutil
import pytest
from serving import fetch


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_students_from_one_address_spread_out_and_survive_a_replica(behind_nginx, drive_main_page, stop):
    url, replicas = behind_nginx()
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
