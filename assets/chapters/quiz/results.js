import { all, download, setText } from "../../js/dom.js";
import { allEntries, isEntry, merge } from "./progress.js";
import { lentStorage } from "./storage.js";

const [FORMAT, VERSION] = ["shrinkage-lab results", 1];
const STUDENT = "shrinkage-lab/student/1";
const LARGEST = 2_000_000;

/** Her name, and a random mark that tells her files from a namesake's. @returns {{name: string, student: string}} */
function storedStudent() {
  const student = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    return { name: "", student, ...JSON.parse(localStorage.getItem(STUDENT)) };
  } catch {
    return { name: "", student };
  }
}

/** Returns the file's contents, or a message that says why it cannot be used. @param {File} file */
async function read(file) {
  const content = file.size > LARGEST ? null : await file.text().then(JSON.parse).catch(() => /** @type {null} */ (null));
  if (content?.format !== FORMAT || content.progress?.constructor !== Object) return "That is not a file of results, or it is damaged. Nothing has changed.";
  return content.version === VERSION ? content : "That file is from a later release of the quiz. Nothing has changed.";
}

/** Saving the results as a file, to hand in or to carry, and loading them again. @param {HTMLElement} form @param {string[]} asked @param {() => void} onLoad */
export function wireResults(form, asked, onLoad) {
  if (lentStorage()) return form.remove(); // the course site takes the results, and a file could be anyone's
  const [name, chooser] = /** @type {HTMLInputElement[]} */ (all("input", form));
  const say = (/** @type {string} */ message) => setText(all("[role=status]", form)[0], message);
  let who = storedStudent();
  const remember = (/** @type {typeof who} */ student) => {
    who = student;
    name.value = who.name;
    try {
      localStorage.setItem(STUDENT, JSON.stringify(who));
    } catch {
      // She will type her name again.
    }
  };
  name.value = who.name;

  form.onsubmit = (event) => {
    event.preventDefault();
    remember({ ...who, name: name.value.trim() });
    const { set = null } = form.dataset;
    const content = { format: FORMAT, version: VERSION, ...who, saved: new Date().toISOString(), set, asked, progress: allEntries() };
    const fileName = `${[who.name, set ?? "quiz"].join(" ").replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
    download(fileName, new Blob([JSON.stringify(content)], { type: "application/json" }));
    say(`Saved as ${fileName}.`);
  };
  all("[data-load]", form)[0].onclick = () => chooser.click();
  chooser.onchange = async () => {
    const content = await read(chooser.files[0]);
    chooser.value = "";
    if (typeof content === "string") return say(content);
    const entries = Object.entries(content.progress).filter(([, entry]) => isEntry(entry));
    for (const [id, entry] of entries) merge(id, entry);
    if (!who.name || who.name === content.name) remember({ name: String(content.name ?? ""), student: String(content.student ?? who.student) });
    const count = entries.filter(([, entry]) => entry.result).length;
    say(`Loaded ${count} answer${count === 1 ? "" : "s"}. Where both had one, the better result is kept.`);
    onLoad();
  };
}
