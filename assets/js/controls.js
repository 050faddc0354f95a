// @ts-nocheck
import { all, copy, setText, showCases } from "./dom.js";
import { clamp, format, lambdaAt, mapValues, squash } from "./numbers.js";
import { wireTyped } from "./typed.js";

const ARROW_STEPS = { ArrowLeft: 1, ArrowDown: -1, ArrowRight: -1, ArrowUp: 1 }; // of λ, which is heavy on the left

/** How a slider's position and its field's value follow from each other. */
function scaleOf(page, slider) {
  const { field, scale } = slider.dataset;
  if (scale === "lambda") return { toValue: lambdaAt, toPlace: squash };
  if (scale !== "frames") return { toValue: (place) => place, toPlace: (value) => value };
  const values = () => page.frames.state[field]?.values ?? [page.current(field)];
  return {
    toValue: (place) => values()[place],
    toPlace: (value) => {
      slider.max = values().length - 1;
      return Math.max(values().indexOf(value), 0);
    },
  };
}

function wireSlider(page, slider, set) {
  const { toValue, toPlace } = scaleOf(page, slider);
  const output = slider.parentElement.querySelector("output");
  slider.addEventListener("input", () => set(toValue(slider.valueAsNumber)));
  if (slider.dataset.scale === "lambda") {
    // The track is fine enough for a pointer, which makes single steps too slow for keys.
    slider.addEventListener("keydown", (event) => {
      if (!(event.key in ARROW_STEPS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      set(toValue(slider.valueAsNumber + ARROW_STEPS[event.key] / 100));
    });
  }
  return (value) => {
    if (value === null) return;
    const place = toPlace(value);
    if (toValue(slider.valueAsNumber) !== value) slider.value = place;
    const text = format(value, Number(slider.dataset.places));
    slider.setAttribute("aria-valuetext", text);
    setText(output, text);
  };
}

/** Returns the function that shows a value in the control. */
function wire(page, control) {
  const set = (value) => page.settings.set({ [control.dataset.field]: value });
  if (control.type === "range") return wireSlider(page, control, set);
  if (control.type === "text") return wireTyped(page, control);
  if (control.type === "checkbox") {
    control.addEventListener("change", () => set(control.checked));
    return (value) => (control.checked = value);
  }
  control.addEventListener("change", () => set(JSON.parse(control.value)));
  if (control.type === "radio") return (value) => (control.checked = JSON.parse(control.value) === value);
  return (value) => (control.selectedIndex = [...control.options].findIndex((it) => JSON.parse(it.value) === value));
}

/** Tie the controls that the templates drew to the settings's fields. */
export function wireControls(page) {
  const { settings, derived, frames, fields, motion } = page;
  for (const control of all("[data-field]", page.root)) {
    const { field } = control.dataset;
    const show = wire(page, control);
    for (const store of [settings, derived, frames]) store.watch([field], () => show(page.current(field)));
  }
  settings.watch(null, (state, changed) => showCases(Object.fromEntries(changed.map((field) => [field, state[field]])), page.root));

  const onClick = (selector, act) => all(selector, page.root).forEach((it) => it.addEventListener("click", (event) => act(it, event)));
  onClick("[data-step]", ({ dataset }) => {
    const { values, index } = frames.state[dataset.step] ?? {};
    if (values) settings.set({ [dataset.step]: values[clamp(index + Number(dataset.by), 0, values.length - 1)] });
  });
  onClick("[data-reseed]", ({ dataset: { reseed } }) => {
    const [low, high] = fields[reseed].bounds;
    // At random, so that two students draw different samples. The link holds the seed.
    const [before, count] = [settings.state[reseed] - low, high - low + 1];
    settings.set({ [reseed]: low + ((before + 1 + Math.floor(Math.random() * (count - 1))) % count) });
  });
  onClick("[data-play]", (button) => motion.togglePlay(button));
  onClick("[data-reset]", () => {
    motion.glide(mapValues(fields, (field) => field.default), 0);
    page.root.dispatchEvent(new Event("reset"));
  });
  onClick("[data-copy]", (button) => copy(document.getElementById(button.dataset.copy).innerText, button));
  onClick("[data-opens]", (button) => {
    const panel = document.getElementById(button.getAttribute("aria-controls"));
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", !panel.hidden);
  });
}
