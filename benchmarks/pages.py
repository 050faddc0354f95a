"""Every page's first visit at 10 Mbit/s and 50 ms, and every control on loopback, each from the page's start.

python benchmarks/pages.py [--all]     --all lists each control
"""

import sys

import numpy as np
from harness import HERE, Driver, SlowLink, launch, print_setting, print_table, running_server
from playwright.sync_api import sync_playwright

from shrinkage_app.course import PAGES

CONTROLS = "main :is([data-field]:not([type=text], [type=radio]:checked), [data-reseed])"


def new_driver(browser, url):
    driver = Driver(browser, url)
    driver.context.add_init_script(path=HERE / "pages.js")
    return driver


def first_visit(browser, server, path):
    with SlowLink(server.url, bits_per_second=10e6) as link:
        driver = new_driver(browser, link.url)
        driver.page.goto(link.url + path, wait_until="commit")
        ready = driver.page.evaluate("stopwatch.ready")
        text = driver.page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        driver.settle().page.wait_for_timeout(500)
        driver.context.close()
        return text / 1e3, ready / 1e3, link.bytes_down / 1e6


def controls(browser, server, path):
    driver, timings = new_driver(browser, server.url).open(path), []
    start = driver.settings()
    for control in driver.page.locator(CONTROLS).element_handles():
        control.evaluate("control => control.closest('.stage')?.scrollIntoView({block: 'center'})")
        driver.settle()
        for _ in range(control.evaluate("control => Math.max(control.options?.length - 1 || 1, 1)")):
            timings.append(control.evaluate("control => stopwatch.move(control)"))
            driver.settle()
        driver.page.evaluate("settings => lab.settings.set(settings)", start)
    driver.context.close()
    return timings


def summary(timings):
    if not timings:
        return ""
    worst = max(timings, key=lambda it: it["time"])
    return f"{np.median([it['time'] for it in timings]):.0f}; {worst['time']:.0f} (`{worst['name']}`)"


def main():
    print_setting()
    rows = []
    with running_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for page in PAGES.values():
            visits = np.median([first_visit(browser, server, page.path) for _ in range(3)], axis=0)
            timings = controls(browser, server, page.path)
            if "--all" in sys.argv:
                print(page.name, *(f"{it['name']}:{it['time']:.0f}{'*' * it['asked']}" for it in timings), flush=True)
            by_asking = [summary([it for it in timings if it["asked"] == asked]) for asked in (False, True)]
            rows.append([f"`/{page.path}`", *(f"{value:.2f}" for value in visits), *by_asking])
    head = [
        "Page",
        "Text, s",
        "Can drag, s",
        "MB",
        "Looked up, ms: median; worst",
        "Asked of the server, ms: median; worst",
    ]
    print_table(head, rows)


if __name__ == "__main__":
    main()
