"""Dragging on the main page beside plain_app.py, through a link with a 50 ms round trip.

python benchmarks/drag.py
"""

import asyncio
import time

import numpy as np
from harness import HERE, SlowLink, cpu_seconds, launch, print_setting, print_table, running_baseline, running_server
from playwright.async_api import async_playwright

MOVES_A_SECOND, MOVES, PIXELS_A_MOVE = 59, 720, 2  # not 60, which would keep one phase with the screen
WARM_UP = 10  # seconds in which a new server builds its other pages
# For each slider, the shares of its track between which every move changes the figures.
TRACKS = {"lam": (0.9, 0.35), "t": (0.4, 0.1), "rho": (0.85, 0.15), "l1": (0.85, 0.15)}


async def drag(page, server, link, start, pixels):
    """To and fro at a mouse's pace, never waiting for the page."""
    mouse, (x, y) = await page.context.new_cdp_session(page), start
    await page.mouse.move(x, y)
    await asyncio.sleep(1)
    await page.mouse.down()
    await page.evaluate("stopwatch.log.moves.length = stopwatch.log.solutions.length = 0")
    out = np.arange(1, pixels // PIXELS_A_MOVE + 1) * PIXELS_A_MOVE
    places = x - np.resize(np.r_[out, out[-1] - out], MOVES)
    cpu, traffic, began, sent = cpu_seconds(server), link.bytes_down + link.bytes_up, time.monotonic(), []
    for index, place in enumerate(places):
        await asyncio.sleep(began + index / MOVES_A_SECOND - time.monotonic())
        move = {"type": "mouseMoved", "x": float(place), "y": y, "button": "left", "buttons": 1, "force": 0.5}
        sent.append(asyncio.create_task(mouse.send("Input.dispatchMouseEvent", move)))
    await asyncio.gather(*sent)
    await asyncio.sleep(0.5)
    cpu, traffic = cpu_seconds(server) - cpu, link.bytes_down + link.bytes_up - traffic
    await page.mouse.up()

    log = await page.evaluate("stopwatch.log")
    lags = []
    for solution in log["solutions"]:
        # The move that this solution answers: the last at its place or, for a slider, just the last.
        causes = [
            when
            for when, place in log["moves"]
            if when <= solution["ready"] and (solution["key"] is None or abs(place - solution["key"]) < 0.9)
        ]
        if causes and "painted" in solution:
            lags.append([solution["ready"] - causes[-1], solution["painted"] - causes[-1]])
    ready, painted = np.median(lags, axis=0)
    moves = len(places)
    return {
        "ready": ready,
        "painted": painted,
        "drawn": len(lags) / moves,
        "cpu": 1e3 * cpu / moves,
        "bytes": traffic / moves,
    }


async def new_page(browser, url):
    page = await browser.new_page(viewport={"width": 1366, "height": 768})
    await page.add_init_script(path=HERE / "drag.js")
    await page.goto(url)
    return page


async def measure_baseline(browser):
    with running_baseline() as server, SlowLink(server.url) as link:
        page = await new_page(browser, link.url)
        await page.wait_for_function("window.Bokeh?.documents[0]?.is_idle")
        result = await drag(page, server, link, await page.evaluate("stopwatch.baseline()"), 180)
        await page.close()
        return result


async def measure_ours(browser, server, query, field):
    with SlowLink(server.url) as link:
        page = await new_page(browser, link.url + query)
        await page.wait_for_function("window.lab?.connection.store.state.status === 'online'")
        # All four figures are laid out, as they are once a visitor has scrolled down and back.
        await page.evaluate("Promise.all(Object.values(lab.figures).map((figure) => figure.show()))")
        await page.wait_for_function("Object.values(lab.figures).every((figure) => figure.view)")
        target = "[data-testid=ols-handle]" if field == "b1" else f"[type=range][data-field={field}]"
        box = await page.locator(target).bounding_box()
        share, end = TRACKS.get(field, (0.5, None))
        pixels = 180 if end is None else int(box["width"] * (share - end))
        await page.evaluate("field => stopwatch.ours(field)", field)
        result = await drag(page, server, link, (box["x"] + box["width"] * share, box["y"] + box["height"] / 2), pixels)
        await page.close()
        return result


async def main():
    print_setting()
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        results = {"Baseline: the dot": await measure_baseline(browser)}
        with running_server() as server:
            await asyncio.sleep(WARM_UP)
            for name, query, field in [
                ("The dot, λ held", "", "b1"),
                ("The dot, budget held, elastic net, both overlays", "?penalty=enet&t=1&zeros=1&compare=1", "b1"),
                ("λ", "", "lam"),
                ("The budget", "?t=1", "t"),
                ("Correlation (asks the server)", "", "rho"),
                ("Lasso share (asks the server)", "?penalty=enet", "l1"),
            ]:
                results[name] = await measure_ours(browser, server, query, field)

    base = results["Baseline: the dot"]
    head = ["Drag", "Lag to new solution", "Lag to painted", "Moves drawn", "Server CPU a move", "Bytes a move"]

    def lag(name, result, key):
        return "" if "asks" in name else f"{result[key]:.1f} ms ({base[key] / result[key]:.1f}×)"

    rows = [
        [
            name,
            lag(name, it, "ready"),
            lag(name, it, "painted"),
            f"{it['drawn']:.0%}",
            f"{it['cpu']:.2f} ms",
            round(it["bytes"]),
        ]
        for name, it in results.items()
    ]
    print_table(head, rows)


if __name__ == "__main__":
    asyncio.run(main())
