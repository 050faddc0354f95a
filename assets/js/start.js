import { announceSentences } from "./announce.js";
import { wireControls } from "./controls.js";
import { all } from "./dom.js";
import { addHandles } from "./field-handles.js";
import { Figure } from "./figure.js";
import { focusOnStage } from "./focus.js";
import { Line } from "./line.js";
import { followLinks, keepLink } from "./link.js";
import { Motion } from "./motion.js";
import { notice } from "./notice.js";
import { fromWire, mapValues } from "./numbers.js";
import { Part } from "./parts.js";
import { showPictures } from "./picture.js";
import { wirePresenting } from "./present.js";
import { wireSharing } from "./share.js";
import { Store } from "./store.js";

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const description = read("page-description");
const visit = read("page-visit");
Bokeh.set_log_level("warn");

const page = {
  name: description.name,
  fields: mapValues(description.fields, (field) => ({
    ...field,
    default: fromWire(field.default),
    bounds: field.bounds?.map(fromWire),
  })),
  /** What the link holds. */
  view: new Store(mapValues(visit.view, fromWire)),
  /** What a control shows where that differs from the view: a reel's nearest value, or λ when the budget is held. */
  derived: new Store(),
  /** The server's latest result for each part. */
  parts: new Store(visit.parts),
  /** For each field that has a reel: its values, its frames, and the index that shows. */
  reels: new Store(),
  line: new Line(description.name),
  figures: Object.fromEntries(
    all("[data-figure]").map((box) => [box.dataset.figure, new Figure(box, description.figures[box.dataset.figure])]),
  ),
  current: (field) => page.derived.state[field] ?? page.view.state[field],
};
page.motion = new Motion(page);
page.requests = mapValues(description.parts, (part, name) => new Part(page, name, part));
window.lab = page; // for tests, and for anyone curious

focusOnStage(page);
showPictures(page);
addHandles(page);
wireControls(page);
keepLink(page);
followLinks(page);
wirePresenting(page, description.scenes);
wireSharing(page, visit.room);
announceSentences(page);
const tab = document.querySelector("header [aria-current]");
tab.parentElement.scrollLeft = tab.offsetLeft - innerWidth / 3; // on a phone, the later chapters' tabs are out of sight
notice("link", visit.notes.join(" "));
page.line.keepOpen();
for (const script of all("link[data-starts]")) (await import(script.href)).default(page);
document.documentElement.dataset.started = "";
