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

  showAll: () => Promise.all(Object.values(lab.figures).map((figure) => figure.show())),

  source(figure, name) {
    const plain = (values) => (typeof values === "object" ? Array.from(values, plain) : values);
    return Object.fromEntries(Object.entries(lab.figures[figure].model(name).data).map(([key, it]) => [key, plain(it)]));
  },

  pixel(name, x, y) {
    const figure = lab.figures[name];
    const { left, top } = figure.canvas.getBoundingClientRect();
    const [across, down] = figure.toPixels(x, y);
    return [left + across, top + down];
  },
};
