import { all, element } from "./dom.js";

/** @type {(() => void) | null} */
let undo = null;

export function closeFloating() {
  undo?.();
  undo = null;
}

/** @param {Element} target */
export function isInSight(target) {
  const { top, bottom, height } = target.getBoundingClientRect();
  return height > 0 && Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, innerHeight) - 10;
}

/** Hold a panel beside the text, or on a phone in the half that `link` is not in. @param {HTMLElement} panel @param {Element} link @param {Node[]} extra */
function hold(panel, link, ...extra) {
  const close = element("button", { type: "button", onclick: () => (closeFloating(), /** @type {HTMLElement} */ (link)?.focus({ preventScroll: true })) }, "Close");
  const bar = element("div", { className: "floating-bar" }, ...extra, close);
  panel.prepend(bar);
  panel.classList.add("floating");
  panel.classList.toggle("low", link?.getBoundingClientRect().top < innerHeight / 2);
  document.documentElement.classList.add("has-floating");
  return () => {
    bar.remove();
    panel.classList.remove("floating", "low");
    document.documentElement.classList.remove("has-floating");
  };
}

/** Show a panel of this page where the reader is, with no scrolling. @param {HTMLElement} panel @param {Element} link */
export function floatPanel(panel, link) {
  const pin = panel.parentElement;
  const boxes = all(":scope > *", panel).map((it) => it.getBoundingClientRect());
  const height = pin.offsetHeight || Math.max(...boxes.map((it) => it.bottom)) - Math.min(...boxes.map((it) => it.top));
  const before = link?.getBoundingClientRect().top;
  pin.style.cssText = `display: block; position: static; height: ${height}px`; // keeps its place in the text
  const release = hold(panel, link);
  if (link) scrollBy(0, link.getBoundingClientRect().top - before);
  undo = () => {
    release();
    pin.style.cssText = "";
  };
}

/** The same for another chapter's figure. @param {URL} url @param {Element} link */
export function floatEmbedded(url, link) {
  const embedded = new URL(url);
  embedded.searchParams.set("embed", url.hash.slice(1).replace(/^figure-/, ""));
  embedded.hash = "";
  const panel = element("div", { className: "panel embedded" }, element("iframe", { src: embedded, title: "The linked figure" }));
  document.body.append(panel);
  const release = hold(panel, link, element("a", { href: url }, "Open its chapter"));
  undo = () => {
    release();
    panel.remove();
  };
}
