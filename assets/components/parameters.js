import { fromWire, mapValues } from "../js/numbers.js";

const SEND_EVERY = 50; // ms. A notebook runs Python's callbacks for every value sent, however far behind it falls

/** The settings that the parameters stand for. With neither λ nor the budget, λ has its default, as in a link. @param {PanelModel} model @param {Record<string, Field>} fields */
export function settingsOf(model, fields) {
  const settings = mapValues(fields, (field, name) => model[name] ?? fromWire(field.default));
  return settings.t === null ? settings : { ...settings, lam: null };
}

/**
 * Send each gesture to the parameters, and each change of theirs to the figures. Neither is sent back where it came from.
 * @param {import("../js/page.js").Page} page @param {PanelModel} model
 */
export function followParameters({ settings, description }, model) {
  const names = Object.keys(description.fields).filter((name) => model[name] !== undefined);
  /** @type {Set<string>[]} */
  const [unsent, unshown] = [new Set(), new Set()];
  let [copying, timer] = [false, 0];

  /** @param {Set<string>} pending @param {(name: string[]) => void} write */
  function copy(pending, write) {
    copying = true;
    try {
      write([...pending]);
    } finally {
      copying = false;
      pending.clear();
    }
  }
  function send() {
    timer = unsent.size && setTimeout(send, SEND_EVERY);
    // A held value goes before the null that it causes, so that Python never finds neither held.
    const nullsLast = (/** @type {string} */ name) => Number(settings.state[name] === null);
    copy(unsent, (changed) => changed.sort((a, b) => nullsLast(a) - nullsLast(b)).forEach((name) => (model[name] = settings.state[name])));
  }
  function show() {
    const given = settingsOf(model, description.fields);
    if (unshown.has("lam") || unshown.has("t")) unshown.add("lam").add("t");
    copy(unshown, (changed) => settings.set(Object.fromEntries(changed.filter((name) => !unsent.has(name)).map((name) => [name, given[name]]))));
  }

  // Panel leaves a None out of the first values, so the model then holds the default λ beside the budget.
  if (model.t !== null) model.lam = null;
  for (const name of names) {
    model.on(name, () => {
      if (copying) return;
      if (unshown.size === 0) setTimeout(show); // what Python changed together is drawn together
      unshown.add(name);
    });
  }
  let started = false;
  settings.watch(names, (_, changed) => {
    if (copying || !started) return;
    for (const name of changed) unsent.add(name);
    if (!timer) send();
  });
  started = true;
}
