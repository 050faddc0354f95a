// @ts-nocheck
import { all, setText } from "./dom.js";

const PAUSE = 700;

/** Once a gesture pauses, give a screen reader the live sentence that changed. Speaking every frame would drown it. */
export function announceSentences({ settings, updates, root }) {
  const [speaker] = all("#announcer", root);
  const said = new Map();
  let timer;
  const speak = () => {
    for (const sentence of all("[data-announce]", root)) {
      const text = sentence.innerText;
      if (said.has(sentence) && said.get(sentence) !== text) setText(speaker, text);
      said.set(sentence, text);
    }
  };
  for (const store of [settings, updates]) {
    store.watch(null, () => {
      clearTimeout(timer);
      timer = setTimeout(speak, PAUSE);
    });
  }
}
