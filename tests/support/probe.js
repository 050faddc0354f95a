// Added to every page under test: reads what the figures hold.
window.probe = {
  frame: () => new Promise(requestAnimationFrame),

  async settled() {
    const onScreen = ({ top, bottom, width }) => width > 0 && bottom > 0 && top < innerHeight;
    const undrawn = () => [...document.querySelectorAll("[data-figure]:not([data-drawn]) .canvas")];
    const deadline = performance.now() + 90_000;
    for (let calmFrames = 0, scroll = null; calmFrames < 3; scroll = scrollY, await this.frame()) {
      const { started, working, moving } = document.documentElement.dataset;
      const calm = started === "" && working === undefined && moving === undefined && scroll === scrollY;
      calmFrames = calm && !undrawn().some((box) => onScreen(box.getBoundingClientRect())) ? calmFrames + 1 : 0;
      if (performance.now() > deadline) throw new Error(`Not settled: ${JSON.stringify({ started, working, moving })}`);
    }
  },

  showAll: () => Promise.all(Object.values(lab.figures).filter(({ box }) => box.offsetParent).map((it) => it.show())),

  undrawn: () => Object.values(lab.figures).filter(({ box, view }) => box.offsetParent && !view).map(({ name }) => name),

  watchErrors() {
    this.errors = [];
    addEventListener("error", ({ message }) => this.errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => this.errors.push(String(reason)));
  },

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

  /** Whether nothing covers the middle of an element, and all of it is in the window. */
  inSight(element) {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const front = document.elementFromPoint(left + width / 2, (top + bottom) / 2);
    return width > 0 && top >= -12 && bottom <= innerHeight + 12 && element.contains(front);
  },

  /** Read down to a link, follow it and go back. Returns what went wrong, if anything. */
  async follow(link) {
    scrollBy(0, link.getBoundingClientRect().bottom - 0.85 * innerHeight);
    await this.frame();
    const linked = () => JSON.stringify(Object.entries(lab.settings.state).filter(([name]) => lab.fields[name].linked));
    const [top, before] = [link.getBoundingClientRect().top, linked()];
    link.click();
    await this.frame();
    const target = document.getElementById(link.hash.slice(1));
    const shown = [...target.querySelectorAll(".canvas")];
    const faults = {
      "its figure is out of sight": shown.length ? !shown.some(this.inSight) : target.getBoundingClientRect().top > innerHeight,
      "the text moved": Math.abs(link.getBoundingClientRect().top - top) > 2,
    };
    await new Promise((resolve) => (addEventListener("popstate", resolve, { once: true }), history.back()));
    faults["Back did not undo it"] = linked() !== before || Boolean(document.querySelector(".floating"));
    const found = Object.keys(faults).filter((fault) => faults[fault]);
    return found.length ? `${link.getAttribute("href")}: ${found.join(", ")}` : null;
  },

  /** What BokehJS does when one of a figure's sources changes, of the work that bokeh.js turns off. */
  async workOfRedraw(name) {
    const [figure, work] = [lab.figures[name], { spareGlyphs: 0, styleLookups: 0, styleWrites: 0, painted: false }];
    const view = Bokeh.index.get_one(figure.plot);
    const renderer = [...view.renderer_views.values()].find(({ model }) => model.data_source?.name === "solution");
    const spy = (owner, method, note) => {
      const original = owner[method];
      owner[method] = function (...values) {
        note(this);
        return original.apply(this, values);
      };
    };
    for (const method of ["set_data", "map_data"]) {
      spy(Object.getPrototypeOf(renderer.glyph), method, (glyph) => {
        if (glyph === renderer.glyph) work.painted = true;
        else if (glyph.parent === renderer) work.spareGlyphs++;
      });
    }
    spy(CSSStyleDeclaration.prototype, "getPropertyValue", () => work.styleLookups++);
    new MutationObserver((changes) => (work.styleWrites += changes.length)).observe(renderer.shadow_el, { subtree: true, childList: true });
    figure.draw("solution", { x: [0.5], y: [0.25] });
    for (let frames = 0; frames < 5; frames++) await this.frame();
    return work;
  },

  /** Press Next, and say whether a tap in the same instant would reach anything in the new question's card. */
  nextThenTapsReach() {
    document.querySelector("[data-next]").click();
    const { left, top, width, height } = document.querySelector(".question:not([hidden])").getBoundingClientRect();
    return Boolean(document.elementFromPoint(left + width / 2, Math.min(top + height / 2, innerHeight - 1)).closest(".cards"));
  },

  countAddressChanges() {
    const replace = history.replaceState.bind(history);
    this.addressChanges = 0;
    history.replaceState = (...values) => (this.addressChanges++, replace(...values));
  },

  /** The events of a slider under a held arrow key. */
  holdKey(slider, repeats) {
    for (let repeat = 0; repeat < repeats; repeat++) {
      slider.stepDown();
      for (const kind of ["input", "change"]) slider.dispatchEvent(new Event(kind, { bubbles: true }));
    }
  },

  pressOnLeaving(key) {
    addEventListener("beforeunload", () => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
  },

  stageFits() {
    const main = document.querySelector("main");
    return main.scrollHeight <= main.clientHeight + 1 && main.scrollWidth <= main.clientWidth + 1;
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

  /** Call a function of one of the page's modules, once for each list of arguments. */
  async call(module, name, calls) {
    const exported = await import(document.querySelector(`link[href$='/js/${module}.js']`).href);
    return calls.map((values) => exported[name](...values));
  },

  pixel(name, x, y) {
    const figure = lab.figures[name];
    const { left, top } = figure.canvas.getBoundingClientRect();
    const [across, down] = figure.toPixels(x, y);
    return [left + across, top + down];
  },
};
