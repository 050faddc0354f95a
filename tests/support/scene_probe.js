// Reads what a presented scene shows, from the page itself rather than from the code that hides.
window.sceneProbe = {
  all: (selector) => [...document.querySelectorAll(selector)],
  seen: (it) => it.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  figures: () => Object.values(lab.figures).filter(({ canvas }) => canvas.checkVisibility()),

  /** Whether any of a name in `hide` shows. */
  shows(layer) {
    const [name, source] = layer.split("/");
    if (layer === "readout") return this.all(".in-focus :is(.aside *, .sentence, td, .controls [data-slot])").some(this.seen);
    if (!source) return this.all(`.in-focus [data-layer~="${layer}"]`).some((it) => getComputedStyle(it).visibility === "visible" && !it.matches(".withheld"));
    const figure = lab.figures[name];
    if (source !== "beyond") return figure.plot.renderers.some((it) => it.data_source.name === source && it.visible);
    const cover = figure.canvas.querySelector(".cover")?.getBoundingClientRect();
    if (!cover) return true;
    const [cursor] = probe.pixel(name, figure.data("cursor").x[0], 0);
    const [from, to] = [0, 1].map((end) => figure.canvas.getBoundingClientRect().left + figure.view.area.left + end * figure.view.area.width);
    const [left, right] = lab.lecture.state.scene.beyond === "left" ? [from, cursor] : [cursor, to];
    const slack = 8 * figure.magnification;
    return right - left > 2 * slack && (cover.left > left + slack || cover.right < right - slack);
  },

  proofIsInView(name) {
    return this.all(`.in-focus [data-slot="${name}"], .in-focus [id="${name}"]`).some((it) => this.seen(it) && it.innerText.trim() && probe.inSight(it));
  },

  /** Text under 2.5% of the window's height, in the page and in its figures. Indices in formulas may be smaller. */
  smallText() {
    const hasText = (it) => it.matches("select, input[type=text]") || [...it.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const inPage = this.all("main *, #presenter *, #scene-end *")
      .filter((it) => hasText(it) && this.seen(it) && !it.closest("sub, sup, math *, .unseen"))
      .map((it) => [it.textContent.slice(0, 30), getComputedStyle(it).fontSize]);
    const inFigures = this.figures().flatMap(({ name, plot }) =>
      [...plot.references()].filter((model) => /Axis$|^Text$|^Label/.test(model.type)).flatMap((model) =>
        [...model].filter(({ attr }) => /^(major_label_|axis_label_)?text_font_size$/.test(attr)).map(({ attr }) => [`${name}: ${attr}`, model[attr].value ?? model[attr]]),
      ),
    );
    return [...inPage, ...inFigures].filter(([, size]) => !(parseFloat(size) >= 0.025 * innerHeight));
  },

  /** What is wrong with the step that shows. */
  faults() {
    const { scene, step } = lab.lecture.state;
    const isRevealed = step === "reveal";
    const heights = this.figures().map(({ canvas }) => canvas.offsetHeight / innerHeight);
    const faults = [
      ...scene.hide.filter((layer) => this.shows(layer) !== isRevealed).map((layer) => `${layer} ${isRevealed ? "is hidden" : "shows"}`),
      scene.answer && this.seen(document.getElementById("scene-answer")) !== isRevealed && "the answer is out of step",
      isRevealed && scene.proof && !this.proofIsInView(scene.proof) && "the proof is out of view",
      !probe.stageFits() && "it is not whole",
      Math.min(...heights) < 0.33 && "a figure is small",
      ...this.smallText().map((found) => `small text: ${found}`),
    ];
    return faults.filter(Boolean).map((fault) => `${scene.id} (${step}, ${innerWidth}×${innerHeight}): ${fault}`);
  },
};
