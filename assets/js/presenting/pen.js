import { all } from "../dom.js";

/** Drawing by hand over the whole screen. */
export function wirePen() {
  const [[sheet], [button]] = [all("#ink"), all("[data-present=pen]")];
  /** @type {SVGPathElement | null} */
  let stroke = null;
  sheet.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    sheet.setPointerCapture(pointerId);
    stroke = sheet.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
    stroke.setAttribute("d", `M${clientX} ${clientY}h0`);
  });
  sheet.addEventListener("pointermove", ({ clientX, clientY }) => stroke?.setAttribute("d", `${stroke.getAttribute("d")}L${clientX} ${clientY}`));
  sheet.addEventListener("lostpointercapture", () => (stroke = null));
  return {
    isDown: () => button.ariaPressed === "true",
    /** @param {boolean} [down] */
    toggle: (down) => (button.ariaPressed = String(sheet.classList.toggle("drawing", down))),
    erase: () => sheet.replaceChildren(),
  };
}
