const SPARE_GLYPHS = ["selection_glyph", "nonselection_glyph", "muted_glyph", "decimated_glyph"];
const IDLE_GLYPH = { set_data() {}, set_visuals() {}, after_visuals() {}, after_lazy_visuals() {}, map_data() {} };

/**
 * Turn off work that BokehJS does on every frame for features that these figures never use. It is most of a frame's
 * cost. These are Bokeh's internals, so run benchmarks/drag.py when its version changes.
 */
export function lighten(plotView) {
  for (const renderer of plotView.renderer_views.values()) {
    // Four more copies of each glyph, for selecting, muting and zooming.
    for (const spare of SPARE_GLYPHS) Object.assign(renderer[spare] ?? {}, IDLE_GLYPH);
    // A rewritten style sheet, to keep an empty element over what was drawn.
    renderer.update_position = () => {};
    // A look for each colour and font among the CSS variables.
    for (const visual of renderer.visuals ?? []) visual._get_css_value = () => "";
  }
}
