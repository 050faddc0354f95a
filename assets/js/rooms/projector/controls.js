// The room's button, its line above the presenter's, and the panel that lets phones in.
import { all, download, fill, showCases } from "../../dom.js";
import { ONLY_THIS_MACHINE, reachable } from "../../share.js";
import { countsFile } from "./counts-file.js";
import { Room } from "./room.js";

const SECOND_PRESS = 4000; // ms in which End room is confirmed

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} code @param {HTMLElement} panel */
function showAddress(code, panel) {
  const { sharedAt } = JSON.parse(document.getElementById("page-visit").textContent);
  const url = reachable(new URL("join", location.href), sharedAt);
  all("img", panel)[0].setAttribute("src", `qr?${new URLSearchParams({ link: `${url}/${code}` })}`);
  all("[data-testid=room-code]")[0].dataset.code = code;
  fill({ "room-address": url.host + url.pathname, "room-code-1": code.slice(0, 3), "room-code-2": code.slice(3) });
  showCases({ "room-local": ONLY_THIS_MACHINE.test(url.hostname) }, panel);
}

/**
 * Returns the presenter's commands that concern the room, and what takes a click first.
 * @param {import("../../presenting/lecture.js").Lecture} lecture @returns {{commands: Record<string, () => unknown>, step: (direction: number) => boolean}}
 */
export function wireRoom(lecture) {
  const room = new Room(lecture);
  const { host, page } = room;
  const [bar, panel] = ["room-bar", "room-panel"].map((id) => document.getElementById(id));
  const [[opener], [voteCount], [toggle], [ender]] = ["[data-testid=open-room]", "[data-testid=vote-count]", "[aria-controls=room-panel]", "[data-present=endRoom]"].map((it) => all(it));

  /** @param {boolean} isShown */
  const showPanel = (isShown) => {
    if (panel.hidden !== isShown) return;
    panel.hidden = !isShown;
    toggle.ariaExpanded = String(isShown);
    dispatchEvent(new Event("resize")); // the stage makes way
  };
  host.store.watch(["code"], ({ code }) => code && showAddress(code, panel));
  host.store.watch(["status", "code", "members", "notes", "isCutOff"], ({ status, members, isCutOff }) => {
    const isOver = /none|ended|elsewhere/.test(status);
    if (bar.hidden !== (status === "none")) queueMicrotask(() => dispatchEvent(new Event("resize")));
    [bar.hidden, opener.hidden] = [status === "none", !isOver];
    for (const part of [bar, panel]) {
      fill({ "room-members": members.toLocaleString("en") }, part);
      showCases({ "room-status": status, "room-cut-off": Boolean(isCutOff) && status === "online", "room-open": room.isOpen, "room-loose": room.notes.isLoose }, part);
    }
    if (isOver) showPanel(false);
  });
  room.store.watch(null, ({ record, isRevealed, count }) => {
    const next = !record || isRevealed ? "none" : record.phase;
    voteCount.hidden = !record;
    voteCount.dataset.count = String(count);
    fill({ "room-count": counted(count, "answer") + (record?.round > 1 ? ` in vote ${record.round}` : "") }, bar);
    showCases({ "room-phase": next }, bar);
  });
  page.lecture.watch(["step"], ({ step }) => step === "end" && room.isOpen && showPanel(true));

  const commands = {
    openRoom: () => (host.open(), showPanel(true)),
    roomPanel: () => room.isOpen && showPanel(panel.hidden),
    loose: () => room.isOpen && room.toggleLoose(),
    counts: async () => download(`room-${host.store.state.code}.csv`, await countsFile(page, host, Object.values(room.notes.polls))),
    forgetRoom: () => host.forget(),
    // A dialog would end full screen.
    endRoom() {
      if ("armed" in ender.dataset) return host.end();
      ender.dataset.armed = "";
      setTimeout(() => delete ender.dataset.armed, SECOND_PRESS);
    },
  };
  return {
    commands,
    step(direction) {
      if (page.lecture.state.step) showPanel(false);
      return room.step(direction);
    },
  };
}
