import { announceSentences } from "./announce.js";
import { all } from "./dom.js";
import { focusOnStage } from "./focus.js";
import { followLinks } from "./follow-links.js";
import { keepLink } from "./link.js";
import { readOutLambda } from "./notation.js";
import { notice } from "./notice.js";
import { Page } from "./page.js";
import { wirePresenting } from "./present.js";
import { wireSharing } from "./share.js";
import { SocketCarrier } from "./socket.js";
import { wireStories } from "./story.js";

/** @type {Partial<Record<Status, string>>} */
const NOTICES = {
  offline: "Reconnecting… You can go on dragging; changes that need the server will catch up.",
  busy: "The server is busy, so this page will keep trying. What is already drawn can still be dragged.",
};

/** @param {Description} description @param {Opening["visit"]} visit @returns {Opening} */
const openServed = (description, visit) => ({ description, visit, carrier: new SocketCarrier(), qrCode: async (link) => `qr?${new URLSearchParams({ link })}` });

const [described, written] = ["page-description", "page-visit"].map((id) => JSON.parse(document.getElementById(id).textContent));
const { description, visit, carrier, qrCode, onPage } = written.site ? await (await import("../export/open.js")).openExport(written.site) : openServed(described, written);
Bokeh.set_log_level("warn");

const page = new Page(document.documentElement, description, visit, carrier);
Object.assign(window, { lab: page }); // for tests, and for anyone curious

focusOnStage(page);
keepLink(page);
followLinks(page, wireStories(page));
wireSharing(page, visit.sharedAt, qrCode);
announceSentences(page);
readOutLambda(page);
const [tab] = all("header [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - innerWidth / 3; // on a phone, the later chapters' tabs are out of sight
notice("link", visit.notes.join(" "));
page.connection.store.watch(["status"], ({ status }) => notice("connection", NOTICES[status]));
page.connection.open();
onPage?.(page);
for (const script of document.querySelectorAll("link")) {
  if ("starts" in script.dataset) (await import(script.href)).default(page);
}
await wirePresenting(page);
page.root.dataset.started = "";
