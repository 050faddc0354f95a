// What the next click does. Nothing here touches the page.

/** The steps of every scene, in order: which of its two views each shows, and how the link field `scene` names it. */
export const STEPS = /** @type {Record<string, {view: "ask" | "reveal", suffix: string}>} */ ({
  ask: { view: "ask", suffix: "" },
  reveal: { view: "reveal", suffix: "-answer" },
});

/** @type {Position} */
export const END = { scene: null, step: "end" };

/** @type {(scenes: Scene[]) => Position[]} */
const positions = (scenes) => [...scenes.flatMap((scene) => Object.keys(STEPS).map((step) => ({ scene, step }))), END];

/** The value of the link field `scene`. @param {Position} position */
export const nameOf = ({ scene, step }) => (scene ? scene.id && scene.id + STEPS[step].suffix : step);

/** @param {Scene[]} scenes @param {string} name */
export const positionNamed = (scenes, name) => positions(scenes).find((it) => nameOf(it) === name);

/** Where a click leads, forwards (1) or back (−1). At either end of the plan it leads nowhere. @param {Scene[]} scenes @param {Position} from @param {number} direction */
export function after(scenes, from, direction) {
  const all = positions(scenes);
  return all[all.findIndex(({ scene, step }) => scene === from.scene && step === from.step) + direction];
}

/** Where the first click leads: to the stage's first scene, or else the page's, or else the plan's. @param {Scene[]} scenes @param {string} stage */
export function first(scenes, stage) {
  const own = scenes.filter(({ settings }) => settings);
  const scene = own.find((it) => it.stage === stage) ?? own[0] ?? scenes[0];
  return scene ? positions([scene])[0] : END;
}
