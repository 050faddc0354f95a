// The only file that touches BokehJS's internals. When Bokeh's version changes, run its test and benchmarks/drag.py.

const PNG_HEIGHT = 1600; // pixels, at least
const SPARE_GLYPHS = ["selection_glyph", "nonselection_glyph", "muted_glyph", "decimated_glyph"];
const IDLE_GLYPH = { set_data() {}, set_visuals() {}, after_visuals() {}, after_lazy_visuals() {}, map_data() {} };

/** A figure's Bokeh document, before it is laid out. @param {object} json */
export const readDocument = (json) => Bokeh.require("document").Document.from_json(json);

/** Remove a document's views, and take it off Bokeh's list, which would keep it for ever. @param {any} document */
export function discardDocument(document) {
  document.clear();
  Bokeh.documents.splice(Bokeh.documents.indexOf(document), 1);
}

/** Turn off work that BokehJS does on every frame for features that these figures never use. It is most of a frame's cost. @param {any} view */
function lighten(view) {
  for (const renderer of view.renderer_views.values()) {
    // Four more copies of each glyph, for selecting, muting and zooming.
    for (const spare of SPARE_GLYPHS) Object.assign(renderer[spare] ?? {}, IDLE_GLYPH);
    // A rewritten style sheet, to keep an empty element over what was drawn.
    renderer.update_position = () => {};
  }
  // A look for each colour and font among the CSS variables.
  const painters = [view, ...view.renderer_views.values()].flatMap((it) => [it, it.glyph]);
  for (const visual of painters.flatMap((it) => [...(it?.visuals ?? [])])) visual._get_css_value = () => "";
}

/** A plot that has been laid out in the page. */
export class PlotView {
  #view;

  /** @param {any} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {any} document @param {Element} holder @param {(view: PlotView) => void} onPaint */
  static async embed(document, holder, onPaint) {
    const view = (await Bokeh.embed.add_document_standalone(document, holder)).get_one(document.roots()[0]);
    const made = new PlotView(view);
    lighten(view);
    view.repainted.connect(() => onPaint(made));
    view.request_repaint();
    return made;
  }

  /** Paint now. Bokeh's own scheduling waits for a timer and then for a frame, which halves the frame rate of a drag. */
  paint() {
    this.#view.paint();
  }

  /** In pixels. @returns {number} */
  get width() {
    return this.#view.bbox.width;
  }

  /** The area inside the axes, in pixels. @returns {{left: number, top: number, width: number, height: number}} */
  get area() {
    return this.#view.frame.bbox;
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toPixels(x, y) {
    return [this.#view.frame.x_scale.compute(x), this.#view.frame.y_scale.compute(y)];
  }

  /** @param {number} left @param {number} top @returns {[number, number]} */
  fromPixels(left, top) {
    return [this.#view.frame.x_scale.invert(left), this.#view.frame.y_scale.invert(top)];
  }

  /** The plot on white paper, sharp enough to fill a slide. @returns {Promise<Blob>} */
  png() {
    // Bokeh paints an export at the screen's own resolution, and has no option for another.
    const ofScreen = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
    Object.defineProperty(window, "devicePixelRatio", { value: Math.ceil(PNG_HEIGHT / this.#view.bbox.height), configurable: true });
    let layer;
    try {
      layer = this.#view.export("png");
    } finally {
      Object.defineProperty(window, "devicePixelRatio", ofScreen);
    }
    // The frame and its border are filled apart, which leaves a half-clear seam between them.
    Object.assign(layer.ctx, { globalCompositeOperation: "destination-over", fillStyle: "white" });
    layer.ctx.fillRect(0, 0, layer.canvas.width, layer.canvas.height);
    return layer.to_blob();
  }

  /** The plot as a drawing that scales, with its words as text. @param {string} title */
  svg(title) {
    const { canvas: drawing } = this.#view.export("svg", false);
    const { width, height } = this.#view.bbox;
    const made = (/** @type {string} */ tag) => document.createElementNS(drawing.namespaceURI, tag);
    const paper = made("rect");
    for (const [name, value] of Object.entries({ width, height, fill: "white" })) paper.setAttribute(name, value);
    drawing.prepend(Object.assign(made("title"), { textContent: title }), paper);
    drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const text of drawing.querySelectorAll("text")) {
      if (text.getAttribute("stroke-opacity") === "0" && text.getAttribute("fill") === "none") text.remove(); // an unseen twin
      text.setAttribute("font-family", "Inter, Helvetica, Arial, sans-serif"); // other programs know no system-ui
      text.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    }
    return new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
  }
}
