// Added to every page under test: reads what the figures hold.
window.probe = {
  frame: () => new Promise(requestAnimationFrame),

  async settled() {
    const onScreen = ({ top, bottom, width }) => width > 0 && bottom > 0 && top < innerHeight;
    const undrawn = () => [...document.querySelectorAll("[data-figure]:not([data-drawn]) .canvas")];
    const deadline = performance.now() + 30_000;
    for (let calmFrames = 0, scroll = null; calmFrames < 3; scroll = scrollY, await this.frame()) {
      const { started, working, moving } = document.documentElement.dataset;
      const calm = started === "" && working === undefined && moving === undefined && scroll === scrollY;
      calmFrames = calm && !undrawn().some((box) => onScreen(box.getBoundingClientRect())) ? calmFrames + 1 : 0;
      if (performance.now() > deadline) throw new Error(`Not settled: ${JSON.stringify({ started, working, moving })}`);
    }
  },

  showAll: () => Promise.all(Object.values(lab.figures).filter(({ box }) => box.offsetParent).map((it) => it.show())),

  source(figure, name) {
    const plain = (values) => (typeof values === "object" ? Array.from(values, plain) : values);
    return Object.fromEntries(Object.entries(lab.figures[figure].data(name)).map(([key, it]) => [key, plain(it)]));
  },

  /** Everything that the main page shows, at one instant. */
  lesson() {
    const slots = (id) => [...document.querySelectorAll(`#${id} [data-slot]`)].map((it) => [it.dataset.slot, it.textContent]);
    const sources = ["plane/solution", "plane/region", "plane/touching", "plane/trail", "paths/here", "rules/chosen"];
    return {
      settings: lab.settings.state,
      hooks: { ...document.querySelector("[data-testid=solution]").dataset },
      slots: Object.fromEntries(["solution", "path", "thresholds"].map((id) => [id, Object.fromEntries(slots(id))])),
      sources: Object.fromEntries(sources.map((name) => [name, this.source(...name.split("/"))])),
    };
  },

  stageFits() {
    const main = document.querySelector("main");
    return main.scrollHeight <= main.clientHeight + 1 && main.scrollWidth <= main.clientWidth + 1;
  },

  /** The whole figure is on screen, below whichever controls are stuck to the top, and some are. */
  clearOfControls(canvas) {
    const controls = canvas.closest(".stage").querySelector(".controls") ?? document.querySelector("main > .controls");
    const [figure, bar] = [canvas, controls ?? canvas].map((it) => it.getBoundingClientRect());
    return figure.bottom <= innerHeight + 1 && bar.top >= -1 && (!controls || bar.bottom <= figure.top + 1);
  },

  /** Note each element that takes the focus and shows it; a segment shows it on the label beside it. */
  watchFocus() {
    this.focused = new Set();
    const outlined = (it) => it && getComputedStyle(it).outlineStyle !== "none";
    addEventListener("focusin", ({ target }) => {
      if (outlined(target.matches(".segments input") ? target.nextElementSibling : target)) this.focused.add(target);
    });
  },

  missedByFocus(controls) {
    const groups = new Set([...this.focused].filter(({ type }) => type === "radio").map(({ name }) => name));
    return [...document.querySelectorAll(controls)]
      .filter((it) => it.checkVisibility({ visibilityProperty: true }) && !it.disabled && it.getAttribute("tabindex") !== "-1")
      .filter((it) => !this.focused.has(it) && !groups.has(it.name))
      .map((it) => it.outerHTML.slice(0, 120));
  },

  async format(values) {
    const { format } = await import(document.querySelector("link[href$='/js/numbers.js']").href);
    return values.map((value) => format(value));
  },

  pixel(name, x, y) {
    const figure = lab.figures[name];
    const { left, top } = figure.canvas.getBoundingClientRect();
    const [across, down] = figure.toPixels(x, y);
    return [left + across, top + down];
  },
};
