/** Move labels that would overlap apart, in order, keeping the group centred where it was. */
export function spread(labels, gap) {
  const sorted = [...labels].sort((first, second) => first.y - second.y);
  for (let round = 0; round < 30; round++) {
    for (let index = 1; index < sorted.length; index++) {
      const overlap = Math.max(gap - (sorted[index].y - sorted[index - 1].y), 0);
      sorted[index - 1].y -= overlap / 2;
      sorted[index].y += overlap / 2;
    }
  }
  return labels;
}

export const subscript = (index) => "₁₂₃₄₅₆"[index];
