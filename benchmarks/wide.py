"""/tuning on the 1,000-input data: from New sample until the figure in view is painted, with nothing cached.

python benchmarks/wide.py
"""

import statistics
import time

from harness import HERE, Driver, launch, print_setting, print_table, running_server
from playwright.sync_api import sync_playwright

OUTPUTS = {"validated": "Figures 13.2 and 13.3", "reshuffled": "Figure 13.4", "refitted": "Figure 13.5"}
RUNS = 7


def redraw(driver, output):
    driver.page.locator(f".stage:has([data-status={output}]) [data-figure]").first.scroll_into_view_if_needed()
    times = [driver.settle().page.evaluate("name => timeSample(name)", output) for _ in range(RUNS)]
    return f"{statistics.median(times):.2f} s"


def main():
    print_setting()
    rows = []
    with running_server() as server, sync_playwright() as playwright:
        driver = Driver(launch(playwright), server.url)
        driver.context.add_init_script(path=HERE / "wide.js")
        time.sleep(5)  # while the server builds its other pages
        for penalty in ("lasso", "enet", "ridge"):
            driver.open(f"tuning?data=wide&penalty={penalty}")
            rows.append([penalty, *(redraw(driver, output) for output in OUTPUTS)])
    print_table(["Penalty", *OUTPUTS.values()], rows)


if __name__ == "__main__":
    main()
