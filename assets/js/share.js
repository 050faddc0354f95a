// @ts-nocheck
import { all, copy, element } from "./dom.js";
import { stageInSight } from "./focus.js";
import { linkTo } from "./link.js";

const ONLY_THIS_MACHINE = /^(.+\.)?localhost$|^127\.\d+\.\d+\.\d+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** The dialog that hands the settings to the room. `sharedAt` is the server's address on the network, if it was shared. */
export function wireSharing(page, sharedAt) {
  const dialog = document.getElementById("share");
  const [link, embed, code, warning] = ["link", "embed", "code", "local"].map((it) => document.getElementById(`share-${it}`));

  function address(changes) {
    const url = linkTo(page, { embed: null, present: null, scene: null, ...changes });
    // The shorter the link, the coarser its QR code, and the farther back it scans.
    for (const [name, field] of Object.entries(page.fields)) {
      if (!(name in (changes ?? {})) && page.settings.state[name] === field.default) url.searchParams.delete(name);
    }
    if (sharedAt && ONLY_THIS_MACHINE.test(url.hostname)) url.hostname = sharedAt;
    return url;
  }

  function show({ target }) {
    const figure = target.closest("figure");
    const stage = figure?.closest(".stage") ?? stageInSight();
    const url = address();
    if (figure || (stage && stage !== document.querySelector(".stage"))) url.hash = (figure ?? stage).id;
    link.textContent = url;
    code.src = `qr?${new URLSearchParams({ link: url })}`;
    warning.hidden = !ONLY_THIS_MACHINE.test(url.hostname);
    embed.closest("details").hidden = !stage;
    if (stage) {
      const frame = element("iframe", { title: document.title, width: "100%", height: 720, allow: "clipboard-write" });
      embed.textContent = frame.outerHTML.replace(">", ` src="${address({ embed: stage.id })}">`);
    }
    dialog.showModal();
    dialog.querySelector("#copy-link").focus();
  }

  for (const button of all("[data-share]")) button.onclick = show;
  for (const [button, text] of [["#copy-link", link], ["#copy-embed", embed]]) {
    dialog.querySelector(button).onclick = ({ target }) => copy(text.textContent, target);
  }
}
