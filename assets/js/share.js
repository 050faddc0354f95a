import { all, copy, element } from "./dom.js";
import { stageInSight } from "./focus.js";
import { linkTo } from "./link.js";

export const ONLY_THIS_MACHINE = /^(.+\.)?localhost$|^127\.\d+\.\d+\.\d+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** The address as other devices know it, if the server was shared. @param {URL} url @param {string | null} sharedAt */
export const reachable = (url, sharedAt) => (sharedAt && ONLY_THIS_MACHINE.test(url.hostname) ? Object.assign(url, { hostname: sharedAt }) : url);

/**
 * The dialog that hands the settings to the room. `sharedAt` is the server's address on the network, if it was shared.
 * @param {import("./page.js").Page} page @param {string | null} sharedAt @param {Opening["qrCode"]} qrCode
 */
export function wireSharing(page, sharedAt, qrCode) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("share"));
  const [link, embed, code, warning, scene] = ["link", "embed", "code", "local", "scene"].map((it) => document.getElementById(`share-${it}`));

  /** @param {Values} changes */
  function address(changes = {}) {
    const url = linkTo(page, { embed: null, present: null, scene: null, ...changes });
    // The shorter the link, the coarser its QR code, and the farther back it scans.
    for (const [name, field] of Object.entries(page.fields)) {
      if (!(name in changes) && page.settings.state[name] === field.default) url.searchParams.delete(name);
    }
    return reachable(url, sharedAt);
  }

  /** @param {HTMLElement} button */
  function show(button) {
    const figure = button.closest("figure");
    const stage = figure?.closest(".stage") ?? stageInSight();
    const url = address();
    if (figure || (stage && stage !== document.querySelector(".stage"))) url.hash = (figure ?? stage).id;
    link.textContent = url.href;
    code.style.visibility = "hidden"; // the last link's
    qrCode(url.href).then((src) => link.textContent === url.href && (code.setAttribute("src", src), (code.style.visibility = "")));
    warning.hidden = !ONLY_THIS_MACHINE.test(url.hostname);
    embed.closest("details").hidden = scene.hidden = !stage;
    if (stage) {
      const frame = element("iframe", { title: document.title, width: "100%", height: 720, allow: "clipboard-write" });
      embed.textContent = frame.outerHTML.replace(">", ` src="${address({ embed: stage.id })}">`);
      scene.ontoggle = async () => scene.hasAttribute("open") && (await import("./presenting/write-scene.js")).showSceneForm(page, stage);
      scene.ontoggle(null);
    }
    dialog.showModal();
    // While presenting, a clicker's space must not press the button.
    (page.settings.state.present === null ? all("#copy-link", dialog)[0] : dialog).focus({ preventScroll: true });
  }

  for (const button of all("[data-share]")) button.onclick = () => show(button);
  for (const button of all("[data-copies]", dialog)) button.onclick = () => copy(document.getElementById(button.dataset.copies).textContent, button);
}
