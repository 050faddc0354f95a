"""An export on a host that compresses nothing: each page's first visit at 10 Mbit/s and 50 ms, controls, and reload.

python benchmarks/export.py [PAGE…] [--exported FOLDER]
"""

import argparse
from tempfile import TemporaryDirectory

from harness import SlowLink, launch, print_setting  # isort: skip  (it puts the tests' helpers on the path)
from exporting import export, hosting
from pages import CONTROLS, new_driver, summary
from playwright.sync_api import sync_playwright

from shrinkage_app.course import PAGES

HEAD = ["Page", "Can drag, s", "MB", "Python, s", "MB", "Python again, s", "Asked of Python, ms: median; worst"]


def seconds_to_python(page):
    page.wait_for_selector("html[data-python=ready]", timeout=120_000)
    return page.evaluate("performance.now()") / 1e3


def controls(driver):
    """Each from the default view. Not the menu of data, since the 1,000 inputs show progress instead."""
    start, timings = driver.settle().settings(), []
    for control in driver.page.locator(f"{CONTROLS}:not([data-field=data])").element_handles():
        control.evaluate("control => control.closest('.stage')?.scrollIntoView({block: 'center'})")
        driver.settle()
        timings.append(control.evaluate("control => stopwatch.move(control)"))
        driver.page.evaluate("settings => lab.settings.set(settings)", start)
    return [it for it in timings if it["asked"]]


def visit(browser, host, name):
    with SlowLink(host.url, bits_per_second=10e6) as link:
        driver = new_driver(browser, link.url)
        page, url = driver.page, f"{link.url}{name}/index.html"
        page.goto(url, wait_until="commit")
        figures = [page.evaluate("stopwatch.ready") / 1e3, link.bytes_down / 1e6]
        figures += [seconds_to_python(page), link.bytes_down / 1e6]
        page.evaluate("async () => void (await navigator.serviceWorker.ready)")
        timings = controls(driver)
        page.goto(url)
        figures.append(seconds_to_python(page))
        driver.context.close()
    return [name, *(f"{it:.2f}" for it in figures), summary(timings)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=f"of {', '.join(PAGES)}; by default all")
    parser.add_argument("--exported", metavar="FOLDER", help="an export to use again")
    args = parser.parse_args()
    if unknown := set(args.pages) - set(PAGES):
        parser.error(f"there is no page called {unknown.pop()}")
    print_setting()
    with TemporaryDirectory() as new, hosting(args.exported or export(new)) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        print("", *HEAD, "\n", *["---"] * len(HEAD), "", sep="|", flush=True)
        for name in args.pages or PAGES:
            print("", *visit(browser, host, name), "", sep="|", flush=True)


if __name__ == "__main__":
    main()
