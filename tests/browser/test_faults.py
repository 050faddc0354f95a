"""A student keeps dragging through a fault, is told quietly, and comes back to the same settings."""

import subprocess

import psutil
import pytest
from serving import FAULTY, free_port
from slow_link import SlowLink

from shrinkage_core.plane import Plane

pytestmark = pytest.mark.server


def wait_for(driver, status):
    driver.page.wait_for_function("status => lab.connection.store.state.status === status", arg=status, timeout=90_000)
    return driver


def notices(driver):
    return driver.page.locator("#notices").inner_text()


def solution(driver):
    return [float(it) for it in driver.page.get_by_test_id("solution").get_attribute("data-coef").split(",")]


def carry_on_without_the_server(driver, notice="Reconnecting"):
    """Drag, which needs no server, and change the correlation, which must wait for one."""
    assert notice in notices(driver)
    settings = driver.drag(driver.page.get_by_test_id("ols-handle"), "plane", -2, 2.5).settings()
    assert solution(driver) == pytest.approx(Plane(0.6, 1, (settings["b1"], settings["b2"])).at_lambda(0.4).coef)
    driver.page.evaluate("lab.settings.set({rho: -0.3})")
    return Plane(-0.3, 1, (settings["b1"], settings["b2"])).at_lambda(0.4).coef


def is_back(driver, coef):
    wait_for(driver, "online").settle()
    driver.problems[:] = [problem for problem in driver.problems if "socket" not in problem.lower()]
    return solution(driver) == pytest.approx(coef) and notices(driver) == ""


def test_the_server_is_killed_and_started_again(start_server, visitor):
    port = free_port()
    server = start_server("--port", port)
    driver = wait_for(visitor(server.url).open("?lam=0.4"), "online")
    server.kill()
    coef = carry_on_without_the_server(wait_for(driver, "offline"))
    start_server("--port", port)
    assert is_back(driver, coef)


def test_a_killed_worker_is_replaced(start_server, visitor):
    server = start_server("--workers", 2)
    driver = wait_for(visitor(server.url).open("?lam=0.4"), "online")
    for worker in psutil.Process(server.pid).children():
        worker.kill()
    driver.page.evaluate("lab.settings.set({rho: -0.3})")
    assert is_back(driver, Plane(-0.3, 1, (2, 0.6)).at_lambda(0.4).coef)
    assert driver.page.evaluate("lab.connection.store.state.session") == 1


def test_the_network_drops_without_closing_anything(server, visitor):
    with SlowLink(server.url) as link:
        driver = wait_for(visitor(link.url).open("?lam=0.4"), "online")
        link.cut = True
        coef = carry_on_without_the_server(wait_for(driver, "offline"))
        link.cut = False
        assert is_back(driver, coef)


def test_a_full_server_says_so_and_keeps_serving_those_inside(start_server, visitor):
    server = start_server("--max-visitors", 1)
    inside = wait_for(visitor(server.url).open("?lam=0.4"), "online")
    late = wait_for(visitor(server.url).open("?lam=0.4"), "busy")
    coef = carry_on_without_the_server(late, "busy")
    inside.page.evaluate("lab.settings.set({rho: 0})")
    assert is_back(inside, [1.6, 0.2])
    inside.page.close()
    assert is_back(late, coef)


def test_an_error_in_one_visit_touches_nobody_else(start_server, visitor):
    server = start_server(command=FAULTY, stderr=subprocess.PIPE)
    unlucky, other = (visitor(server.url).open("?lam=0.4") for _ in range(2))
    unlucky.page.evaluate("lab.settings.set({rho: -0.5})")
    assert "Something went wrong" in notices(unlucky.settle())
    for driver in (other, unlucky):
        driver.page.evaluate("lab.settings.set({rho: 0})")
        assert is_back(driver, [1.6, 0.2])
    assert "Something went wrong" in notices(unlucky.open("?rho=-0.5"))
    server.terminate()
    log = server.stderr.read()
    assert "RuntimeError in plane_forms" in log and "private detail" not in log
