// @ts-nocheck
// Evaluates the forms that shrinkage_core/plane/cells.py derives. No solver, rule or penalty is written here.

const LARGEST_LAMBDA = 1e40;
const ROUNDING = 1e-14;

export const polynomial = (terms, x) => terms.reduceRight((sum, term) => sum * x + term, 0);

/** A form's value, and the size of the terms that made it up. */
function evaluate(form, point, lam) {
  let value = 0;
  let size = 0;
  for (let row = 0; row < form.length; row++) {
    let factor = point[row] ?? 1;
    for (const term of form[row]) {
      value += term * factor;
      size += Math.abs(term * factor);
      factor *= lam;
    }
  }
  return [value, size];
}

/** The coefficients for a least-squares point, and the index of the cell that gave them. */
export function lookUp(cells, point, lambda) {
  if (lambda === Infinity) return { cell: 0, coef: cells[0].numerators.map(() => 0) };
  const lam = Math.min(lambda, LARGEST_LAMBDA);
  let [cell, leastBreach] = [0, Infinity];
  for (let index = 0; index < cells.length && leastBreach > ROUNDING; index++) {
    let breach = 0;
    for (const bound of cells[index].bounds) {
      const [value, size] = evaluate(bound, point, lam);
      if (value < 0) breach = Math.max(breach, -value / size);
    }
    if (breach < leastBreach) [cell, leastBreach] = [index, breach];
  }
  const denominator = polynomial(cells[cell].denominator, lam);
  return { cell, coef: cells[cell].numerators.map((form) => evaluate(form, point, lam)[0] / denominator + 0) };
}

/** The penalty's two terms at a point; along a ray they grow as r and r². */
const termsAt = ([linear, square], [x, y]) => [linear * (Math.abs(x) + Math.abs(y)), square * (x * x + y * y)];

export function penaltyAt(terms, point) {
  const [linear, square] = termsAt(terms, point);
  return linear + square;
}

/** How far along `direction` the penalty reaches `level`. */
export function reach(terms, direction, level) {
  const [linear, square] = termsAt(terms, direction);
  return level === 0 ? 0 : (2 * level) / (linear + Math.sqrt(linear * linear + 4 * square * level));
}

export function quadratic([[xx, xy], [, yy]], x, y) {
  return xx * x * x + 2 * xy * x * y + yy * y * y;
}

/** The smallest λ whose solution is within the budget. */
export function lambdaFor({ cells, terms }, point, budget) {
  const allowed = penaltyAt(terms, [budget, 0]) * (1 + ROUNDING);
  const fits = (lam) => penaltyAt(terms, lookUp(cells, point, lam).coef) <= allowed;
  let [low, high] = [1 / LARGEST_LAMBDA, LARGEST_LAMBDA];
  if (fits(0)) return 0;
  if (!fits(high)) return Infinity;
  while (high - low > ROUNDING * high) {
    const middle = Math.sqrt(low * high);
    if (fits(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** `look` at even steps from `from` to `to`, and on both sides of each change of cell, so that corners are sharp. */
export function trace(look, from, to, steps) {
  const sample = (at) => ({ at, ...look(at) });
  const changes = (left, right) => {
    if (left.cell === right.cell) return [];
    if (right.at - left.at < 1e-7) return [left, right];
    const middle = sample((left.at + right.at) / 2);
    return [...changes(left, middle), ...changes(middle, right)];
  };
  const samples = [sample(from)];
  for (let step = 1; step <= steps; step++) {
    const next = sample(from + ((to - from) * step) / steps);
    samples.push(...changes(samples.at(-1), next), next);
  }
  return samples;
}
