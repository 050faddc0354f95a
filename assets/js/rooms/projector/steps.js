// What a click does while a room is asked. Nothing here touches the page.

/**
 * The changes that a click makes to a poll, forwards (1) or back (−1). Null if the click is the lecture's.
 * @param {PollRecord} record @param {number} direction @param {boolean} hasAnswers whether its latest round has any
 * @returns {Partial<PollRecord> | null}
 */
export function afterClick({ phase, round, isLive }, direction, hasAnswers) {
  if (phase === "open") return direction > 0 ? { phase: isLive ? "shown" : "closed" } : null;
  if (phase === "closed") return { phase: direction > 0 ? "shown" : "open" };
  return direction > 0 ? null : { phase: "open", round: round + Number(hasAnswers) };
}

/** On coming back to a poll, a round that nobody answered is forgotten. @param {PollRecord} record @param {boolean} hasAnswers @returns {Partial<PollRecord>} */
export const onReturn = ({ round }, hasAnswers) => (hasAnswers ? {} : round > 1 ? { round: round - 1, phase: "shown" } : { phase: "open" });

/** @param {number} round */
export const voteName = (round) => `${["First", "Second", "Third"][round - 1] ?? `Round ${round}`} vote`;
