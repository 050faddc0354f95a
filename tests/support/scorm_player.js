// The page of a course site that runs a package: scorm-again is its SCORM 1.2 runtime.
/* global Scorm12API */
const asked = new URLSearchParams(location.search);
const record = `/record/${asked.get("learner")}`;

window.API = new Scorm12API({ lmsCommitUrl: record });
window.API.loadFromJSON(await (await fetch(record)).json());
if (asked.has("finished")) for (const call of ["LMSInitialize", "LMSFinish"]) window.API[call]("");
document.querySelector("iframe").src = `/content/7/${asked.get("launch")}`;
