// The page at /join/CODE.
import { all, fill, showCases } from "../../dom.js";
import { Member, tidyCode } from "../member.js";
import { PollView } from "./poll-view.js";

const form = all("#enter")[0];
const input = /** @type {HTMLInputElement} */ (all("input", form)[0]);
const join = new URL("join/", document.baseURI);
const code = tidyCode(location.pathname.slice(join.pathname.length).replace(/%20|\//g, "")).slice(0, 20);

form.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  const typed = tidyCode(input.value).replace(/\W/g, "");
  if (typed) location.assign(new URL(typed, join));
};

if (code) {
  const member = new Member(code);
  const view = new PollView(member);
  input.value = code;
  fill({ code });
  member.store.watch(["status", "state"], ({ status, state }) => {
    const isOut = /unknown|ended|full/.test(status);
    const isIdle = !state?.poll && !state?.view;
    showCases({ status: status === "online" && !isIdle ? "asked" : status });
    form.hidden = !isOut || status === "full";
    document.getElementById("poll").hidden = isOut || isIdle;
  });
  member.store.watch(["state", "answer"], () => view.update());
} else {
  showCases({ status: "none" });
  form.hidden = false;
  input.focus();
}
