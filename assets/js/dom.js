// @ts-nocheck
/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** A new element. Strings among the children become text, never HTML. @param {string} tag @param {Values} properties @param {(Node | string)[]} children @returns {HTMLElement} */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Fill the elements marked data-slot="name". @param {Record<string, string>} slots @param {ParentNode} root */
export function fill(slots, root = document) {
  for (const target of all("[data-slot]", root)) {
    const text = slots[target.dataset.slot];
    if (text === undefined) continue;
    setText(target, text);
    if ("coefficient" in target.dataset) target.classList.toggle("zero", text === "0");
  }
}

/** Of the elements marked data-case="group:this that", show those that list the group's value. @param {Values} cases @param {ParentNode} root */
export function showCases(cases, root = document) {
  for (const target of all("[data-case]", root)) {
    const [group, values] = target.dataset.case.split(":");
    if (group in cases) target.toggleAttribute("hidden", !values.split(" ").includes(String(cases[group])));
  }
}

export function fillTable(table, { head, rows }) {
  const cell = (tag, content, scope) => {
    const inside = Array.isArray(content) ? element("span", { className: content[1] }, content[0]) : content;
    return element(tag, scope ? { scope } : {}, inside);
  };
  const heading = element("tr", {}, ...head.map((text) => (text === "" ? cell("td", "") : cell("th", text, "col"))));
  const body = rows.map(([first, ...rest]) =>
    element("tr", {}, cell("th", first, "row"), ...rest.map((content) => cell("td", content))),
  );
  table.createTHead().replaceChildren(heading);
  (table.tBodies[0] ?? table.createTBody()).replaceChildren(...body);
}

export function download(name, blob) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copy text, and say so on the button for a moment. */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The API is missing on plain HTTP, which is how a laptop reaches the room, and refused in a course page's frame.
    const holder = element("textarea", { value: text, className: "unseen" });
    button.after(holder);
    holder.select();
    document.execCommand("copy");
    holder.remove();
    button.focus();
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

/** The theme's colours, which the server writes into the page as CSS variables. In a page that is not ours, a component fills these in. */
export const colours = {};
export const colour = (name) =>
  (colours[name] ??= getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
