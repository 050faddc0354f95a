import "./apply-theme.js"; // first, since figure.js asks for its fonts as it loads
import start from "../chapters/main/index.js";
import { announceSentences } from "../js/announce.js";
import { element } from "../js/dom.js";
import { Page } from "../js/page.js";
import { ChannelCarrier } from "./channel.js";
import content from "./content.js";
import { followParameters, settingsOf } from "./parameters.js";

/** Panel can render a view again without removing it first. @type {WeakMap<object, () => void>} */
const closers = new WeakMap();

/** What Panel calls to show a component. @param {{model: PanelModel, view: object, el: HTMLElement}} component */
export function render({ model, view, el }) {
  closers.get(view)?.();
  const { html, description } = content;
  const root = element("div", { className: "component", innerHTML: html });
  el.append(root);

  const settings = settingsOf(model, description.fields);
  const atDefault = (/** @type {string} */ field) => settings[field] === description.fields[field].default;
  const updates = Object.entries(content.updates).filter(([name]) => description.outputs[name].fields.every(atDefault));
  const carrier = new ChannelCarrier(model);
  const page = new Page(root, description, { settings, updates: Object.fromEntries(updates) }, carrier);
  Object.assign(root, { lab: page }); // for tests, and for anyone curious
  start(page);
  announceSentences(page);
  followParameters(page, model);
  page.connection.open();

  const close = () => {
    closers.delete(view);
    carrier.close();
    page.motion.stop();
    for (const figure of Object.values(page.figures)) figure.remove();
  };
  closers.set(view, close);
  model.on("remove", close);
}
