"""An export on a host that compresses nothing: each page's first visit at 10 Mbit/s and 50 ms, and then its controls.

python benchmarks/export.py [FOLDER]     an export to use again
"""

import sys
from tempfile import TemporaryDirectory

from harness import SlowLink, launch, print_setting, print_table  # isort: skip  (it puts the tests' helpers on the path)
from exporting import export, hosting
from pages import CONTROLS, new_driver, summary
from playwright.sync_api import sync_playwright

from shrinkage_app.course import PAGES


def visit(browser, host, name):
    with SlowLink(host.url, bits_per_second=10e6) as link:
        driver = new_driver(browser, link.url)
        page = driver.page
        page.goto(f"{link.url}{name}/index.html", wait_until="commit")
        figures = [page.evaluate("stopwatch.ready") / 1e3, link.bytes_down / 1e6]
        page.wait_for_selector("html[data-python=ready]", timeout=120_000)
        figures += [page.evaluate("performance.now()") / 1e3, link.bytes_down / 1e6]
        start, timings = driver.settle().settings(), []
        for control in page.locator(CONTROLS).element_handles():
            control.evaluate("control => control.closest('.stage')?.scrollIntoView({block: 'center'})")
            driver.settle()
            timings.append(control.evaluate("control => stopwatch.move(control)"))
            page.evaluate("settings => lab.settings.set(settings)", start)
        driver.context.close()
    return [name, *(f"{it:.2f}" for it in figures), summary([it for it in timings if it["asked"]])]


def main():
    print_setting()
    with TemporaryDirectory() as new, hosting(sys.argv[1] if sys.argv[1:] else export(new)) as host:  # noqa: SIM117
        with sync_playwright() as playwright:
            browser = launch(playwright)
            rows = [visit(browser, host, name) for name in PAGES]
    print_table(["Page", "Can drag, s", "MB", "Python, s", "MB", "Asked of Python, ms: median; worst"], rows)


if __name__ == "__main__":
    main()
