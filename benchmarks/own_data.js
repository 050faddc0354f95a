// Added to /data by own_data.py: times a file from being chosen to the first frame that has its fit.
let result;
addEventListener(
  "change",
  () => {
    const [began, before] = [performance.now(), lab.updates.state.fitted];
    result = (async () => {
      await new Promise((resolve) => lab.updates.watch(["fitted"], ({ fitted }) => fitted !== before && resolve()));
      await new Promise(requestAnimationFrame); // after the figures' own, which paint them
      const { values, updates, index } = lab.frames.state.lam;
      const coef = updates[index].listed.coefficients.values.slice(1).map(([inDataUnits]) => inDataUnits);
      return [(performance.now() - began) / 1000, values[index], coef];
    })();
  },
  true,
);
window.nextResult = () => result;

// Evaluating this file ends once the page is connected, and its first two figures are laid out.
(async () => {
  while (!window.lab?.updates.state.fitted) await new Promise(requestAnimationFrame);
  await Promise.all([lab.figures.validation.show(), lab.figures.paths.show()]);
  document.getElementById("model").scrollIntoView();
})();
