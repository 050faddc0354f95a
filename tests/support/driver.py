"""Uses a page in a real browser as a visitor would, and reads back what is drawn."""

import os
import shutil
from pathlib import Path

SCRIPTS = Path(__file__).parent
PATIENCE = 60_000  # ms. An export starts Python on each page, which is slow on a busy machine
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
# The shell has no window to draw, and runs the tests in about half the time.
BROWSER_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]


def installed_browser():
    """A Chromium named by $CHROMIUM or found on the PATH; None means Playwright's own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


def launch(playwright, **options):
    return playwright.chromium.launch(executable_path=installed_browser(), **options)


class Driver:
    """`problems` collects browser errors and requests to other hosts."""

    def __init__(self, browser, root, **context):
        self.root, self.problems = root, []
        self.context = browser.new_context(**{**LAPTOP, **context})
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(path=SCRIPTS / "probe.js")
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        page.on("console", self._note)
        own = ("/".join(root.split("/")[:3]) + "/", "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or self.problems.append(request.url))

    def _note(self, line):
        is_cancelling = line.location.get("url", "").startswith("blob:") and "ERR_FILE_NOT_FOUND" in line.text
        if line.type == "error" and not is_cancelling:  # see assets/export/worker.js
            self.problems.append(line.text)

    def open(self, link=""):
        self.page.goto(self.root + link)
        return self.settle()

    def settle(self):
        """Wait until nothing is being asked for or gliding, and what is on screen is drawn."""
        self.page.evaluate("probe.settled()")
        return self

    def show(self, figure):
        self.page.locator(f"[data-figure={figure}] .canvas").scroll_into_view_if_needed()
        self.page.wait_for_selector(f"[data-figure={figure}][data-drawn]")
        return self.settle()

    def settings(self):
        return self.page.evaluate("lab.settings.state")

    def source(self, figure, name):
        """The columns that a figure is drawing."""
        return self.page.evaluate("names => probe.source(...names)", [figure, name])

    def slot(self, name, within="body"):
        return self.page.locator(f"{within} [data-slot={name}]").first.text_content()

    def table(self, name):
        rows = self.page.locator(f"[data-table={name}] tbody tr").all()
        return [row.locator("th, td").all_text_contents() for row in rows]

    def pixel(self, figure, x, y):
        """Where a point of a figure's data is in the window."""
        return self.page.evaluate("place => probe.pixel(...place)", [figure, x, y])

    @staticmethod
    def centre(locator):
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, handle, figure, x, y, steps=5):
        self.show(figure)
        self.page.mouse.move(*self.centre(handle))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(figure, x, y), steps=steps)
        self.page.mouse.up()
        return self.settle()

    def swipe(self, start, end, steps=8):
        """One finger, through the browser's own gesture handling."""
        touch = self.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    def slide(self, field, position):
        self.page.locator(f"input[type=range][data-field={field}]").first.fill(str(position))
        return self.settle()

    def type(self, field, text):
        box = self.page.locator(f"input[type=text][data-field={field}]").first
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def screenshot(self, path, full_page=False):
        if full_page:
            self.page.evaluate("probe.showAll()")
        self.settle().page.screenshot(path=path, full_page=full_page)
