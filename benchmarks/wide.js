// Added to /tuning by wide.py.

/** Press New sample. Gives the seconds until this output is painted. @param {string} name */
window.timeSample = async (name) => {
  const [began, before] = [performance.now(), lab.updates.state[name]];
  document.querySelector("[data-reseed=sample]").click();
  await new Promise((resolve) => lab.updates.watch([name], (updates) => updates[name] !== before && resolve()));
  await new Promise(requestAnimationFrame); // after the figures' own, which paint them
  return (performance.now() - began) / 1000;
};
