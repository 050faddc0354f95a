"""How often the projector draws the class's dots anew while all of them are dragged.

python benchmarks/projector.py [--phones 300]

The browser, the server and the simulated phones share this machine. The exit status is 1 under ten a second.
"""

import argparse
import math
import sys
from itertools import pairwise

from harness import Crowd, Driver, launch, print_setting, print_table, running_server
from playwright.sync_api import sync_playwright

SECONDS, TARGET = 8, 10
# A paint counts only if it differs from the last, as a verdict that changes nothing is painted too.
WATCH = """() => {
    const pen = document.querySelector(".room-marks").getContext("2d");
    const { clearRect, arc } = pen;
    let [last, sum] = [0, 0];
    window.paints = [];
    pen.arc = (...values) => ((sum += values[0] + values[1]), arc.apply(pen, values));
    pen.clearRect = (...values) => {
        if (sum !== last) paints.push(performance.now());
        [last, sum] = [sum, 0];
        clearRect.apply(pen, values);
    };
}"""


def circling(index, elapsed):
    return [round(2.9 * math.cos(index + elapsed), 2), round(2 * math.sin(7 * index + elapsed), 2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=300)
    phones = parser.parse_args().phones
    print_setting()
    with running_server() as server, sync_playwright() as playwright:
        driver = Driver(launch(playwright), server.url, viewport={"width": 1024, "height": 768})
        page = driver.open("quiz?question=drag-to-zero&present=quiz").page
        page.get_by_test_id("open-room").click()
        crowd = Crowd(server.url, page.wait_for_selector("[data-code]").get_attribute("data-code"), phones)
        crowd.answer("question/drag-to-zero", [circling(index, 0) for index in range(phones)])
        page.wait_for_selector(".room-marks")
        page.evaluate(WATCH)
        crowd.drag(SECONDS, circling)
        paints = page.evaluate("paints")
        crowd.close()
    rate = len(paints) / SECONDS
    longest = max(after - before for before, after in pairwise(paints))
    print_table(["Phones", "Redraws a second", "Longest gap"], [[phones, f"{rate:.1f}", f"{longest:.0f} ms"]])
    return int(rate < TARGET)


if __name__ == "__main__":
    sys.exit(main())
