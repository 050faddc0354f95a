// A SCORM package's first page. It stays open around the chapters, because an LMS allows one session for each launch.
import { all, fill, showCases } from "../../js/dom.js";
import { Attempt } from "./attempt.js";
import { findApi, Lms } from "./lms.js";

const RETRY = 10_000; // ms

/** `pages` are those to resume at, and the first is the start. @type {{pages: string[], questions: import("./attempt.js").Question[]}} */
const { pages, questions } = JSON.parse(document.getElementById("package").textContent);
const [frame] = /** @type {HTMLIFrameElement[]} */ (all("iframe"));
const [back] = all("#back");
const pathOf = (/** @type {string} */ page) => new URL(page, location.href).pathname;
const pageShown = () => pages.find((page) => pathOf(page) === frame.contentDocument?.location.pathname);

/** Keep the LMS up to date. Returns the page to open. @param {Lms} lms */
function keepReporting(lms) {
  /** @type {number} */
  let timer;
  const reportIn = (/** @type {number} */ ms) => {
    clearTimeout(timer);
    timer = setTimeout(report, ms);
  };
  // A commit blocks the page, so the feedback is drawn first.
  const attempt = new Attempt(lms, questions, () => reportIn(50));

  function report() {
    const isSent = attempt.report();
    fill({ right: String(attempt.right), open: String(questions.length - attempt.marks.size) });
    showCases({ lms: isSent ? "sent" : lms.isOpen ? "unsent" : "refused" });
    if (!isSent && lms.isOpen) reportIn(RETRY);
  }

  report();
  if (!lms.isOpen) return pages[0];
  frame.addEventListener("load", () => {
    const page = pageShown();
    if (page && page !== lms.get("core.lesson_location") && lms.set({ "core.lesson_location": page })) lms.commit();
  });
  addEventListener("online", report);
  addEventListener("pagehide", () => {
    attempt.report();
    lms.finish();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  const left = lms.get("core.lesson_location");
  return pages.includes(left) ? left : pages[0];
}

const api = findApi();
showCases({ lms: "none" });
frame.src = api ? keepReporting(new Lms(api)) : pages[0];
frame.addEventListener("load", () => {
  back.hidden = Boolean(pageShown());
  frame.focus();
});
