// Scripts and Python write links as the server has them: ./why?seed=2. Here each page is a file.

/** The page that this link is for, if it is another file: the course's home, or a set of questions. @param {Site} site @param {Description} description */
export function fileMeant({ top, home, sets, set }, { name }) {
  if (home && !top && !location.search) return home + location.hash;
  const asked = name === "quiz" && new URLSearchParams(location.search).get("set")?.toLowerCase();
  if (asked && asked !== set && Object.hasOwn(sets, asked)) return top + sets[asked] + location.search + location.hash;
  return null;
}

/** Point the scenes, and every link that is added from now on, at the export's files. @param {Site} site @param {Description} description */
export function relocateLinks({ addresses }, description) {
  const relocated = (/** @type {string} */ link) =>
    link.replace(/^\.\/([\w-]*)(?=[?#]|$)/, (whole, path) => (path === description.path ? location.pathname : (addresses[path] ?? whole)));
  for (const scene of description.scenes) scene.path = relocated(scene.path);
  // While presenting in full screen this page takes other pages' addresses, and the browser then asks for its icon anew.
  for (const link of document.querySelectorAll("link")) if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
  const links = document.getElementsByTagName("a");
  new MutationObserver(() => {
    for (const link of links) {
      const written = link.getAttribute("href") ?? "";
      if (relocated(written) !== written) link.setAttribute("href", relocated(written));
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });
}
