// Notes when the pointer moves, when each new solution is in the page, and when Bokeh has painted it.
window.stopwatch = {
  /** `plot` is the Bokeh view of the figure from above; `solutions` is a source that each solution changes; `key()` is the
   * pointer's place that the solution answers, if that is known. */
  start(plot, solutions, key) {
    const log = (this.log = { moves: [], solutions: [] });
    addEventListener("pointermove", (event) => log.moves.push([event.timeStamp, event.clientX]), true);
    solutions.properties.data.change.connect(() => log.solutions.push({ key: key(), ready: performance.now() }));
    plot.repainted.connect(() => {
      const latest = log.solutions.at(-1);
      if (latest) latest.painted ??= performance.now();
    });
  },

  ours(field) {
    const { plane } = lab.figures;
    const { left } = plane.canvas.getBoundingClientRect();
    // The touching ellipse, because the solution itself can rest on a corner.
    this.start(Bokeh.index.get_one(plane.plot), plane.model("touching"), () => (field === "b1" ? left + plane.toPixels(lab.settings.state.b1, 0)[0] : null));
  },

  /** Returns where the baseline's dot is in the window. */
  baseline() {
    const [document] = Bokeh.documents;
    const plot = Bokeh.index.find_one(document.get_model_by_name("above"));
    const solutions = document.get_model_by_name("solution");
    const { left, top } = plot.el.getBoundingClientRect();
    const across = (x) => left + plot.frame.x_scale.compute(x);
    this.start(plot, solutions, () => across(solutions.data.ols_x[0]));
    return [across(1.5), top + plot.frame.y_scale.compute(0.8)];
  },
};
