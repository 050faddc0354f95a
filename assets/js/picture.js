import { all, fill, fillTable, showCases } from "./dom.js";
import { fromWire, mapValues, nearest } from "./numbers.js";

const withGaps = (column) => column.map((value) => (Array.isArray(value) ? withGaps(value) : (value ?? NaN)));

/** Copy a picture (see picture.py) into the page. */
export function showPicture({ figures }, picture) {
  const each = (kind, act) => {
    for (const [key, value] of Object.entries(picture[kind] ?? {})) {
      const [figure, name] = key.split("/");
      act(figures[figure], name, value);
    }
  };
  each("models", (figure, name, properties) => figure.model(name).setv(properties));
  each("ticks", (figure, name, labels) => {
    const axis = figure.model(name);
    axis.ticker.ticks = labels.map(([at]) => at);
    axis.major_label_overrides = new Map(labels);
  });
  each("sources", (figure, name, columns) => figure.draw(name, mapValues(columns, withGaps)));
  each("cursors", (figure, _, x) => figure.draw("cursor", { x: [x] }));
  if (picture.text) fill(picture.text);
  if (picture.cases) showCases(picture.cases);
  for (const [name, content] of Object.entries(picture.tables ?? {})) {
    for (const table of all(`[data-table="${name}"]`)) fillTable(table, content);
  }
}

/** Show each part that is a picture as it arrives, and each reel's frame as its field moves. */
export function showPictures(page) {
  const { view, parts, reels, derived } = page;
  const wind = (field, reel) => {
    const index = view.state[field] === null ? reel.start : nearest(reel.values, view.state[field]);
    if (index === reel.index) return;
    showPicture(page, reel.frames[index]);
    reels.set({ [field]: { ...reel, index } });
    derived.set({ [field]: reel.values[index] });
  };
  parts.watch(null, (results, changed) => {
    for (const picture of changed.map((name) => results[name]).filter((result) => result?.picture)) {
      showPicture(page, picture);
      for (const [field, reel] of Object.entries(picture.reels ?? {})) {
        wind(field, { ...reel, values: reel.values.map(fromWire) });
      }
    }
  });
  view.watch(null, (_, changed) => {
    for (const field of changed) if (reels.state[field]) wind(field, reels.state[field]);
  });
}
