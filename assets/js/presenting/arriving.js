// Written into each page's head, so that it runs before the first paint and before the other scripts have come.
if (/[?&](scene|present)=/.test(location.search)) {
  document.documentElement.classList.add("arriving"); // or the text would give the answer away
  window.earlyKeys = [];
  if (window.name === "carried") focus();
  addEventListener("keydown", (event) => window.earlyKeys?.push(event));
  // A script that was lost to an outage is never asked for again, so load the page anew once it answers.
  const reload = () => fetch(location.href).then(({ ok }) => (ok ? location.reload() : Promise.reject())).catch(retry);
  /** @returns {void} */
  const retry = () => void setTimeout(reload, 1000);
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && retry(), true);
  addEventListener("presenting-failed", retry);
}
