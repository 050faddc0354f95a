import { MOST_MEMBERS } from "./limits.js";
import { keyOf } from "./shared.js";

const VOTE = "vote:";

/** A member may send anything. One that has yet to answer sends null, to be counted. @param {string} text @returns {SentAnswer | null} */
function read(text) {
  try {
    const { poll, round, serial, value } = JSON.parse(text);
    return typeof poll === "string" && Number.isFinite(round) && Number.isFinite(serial) ? { poll, round, serial, value } : null;
  } catch {
    return null;
  }
}

/** Who has joined a room, and each one's latest answer in each round of each poll. The host's browser alone has these. */
export class Tally {
  /** @type {Set<string>} */
  members = new Set();
  /** @type {Map<string, Map<string, [serial: number, value: any]>>} */
  #votes = new Map();
  #saved;

  /** @param {import("./shared.js").Saved} saved */
  constructor(saved) {
    this.#saved = saved;
    this.load();
  }

  /** Adds what another page of this browser has counted. */
  load() {
    for (const member of this.#saved.get("members") ?? []) this.members.add(member);
    for (const name of this.#saved.names().filter((it) => it.startsWith(VOTE))) {
      for (const [member, [serial, value]] of this.#saved.get(name) ?? []) this.#count(name.slice(VOTE.length), member, serial, value);
    }
  }

  /** @param {string} key @param {string} member @param {number} serial @param {any} value */
  #count(key, member, serial, value) {
    if (!this.#votes.has(key)) this.#votes.set(key, new Map());
    const vote = this.#votes.get(key);
    const isLater = serial > (vote.get(member)?.[0] ?? -Infinity);
    if (isLater) vote.set(member, [serial, value]);
    return isLater;
  }

  /**
   * Counts a batch, and saves it before any receipt goes out, so that an answer which a phone shows as received is never lost.
   * @param {Record<string, string>} answers by member @param {RoomState | null} state
   */
  take(answers, state) {
    const [openKey, before] = [state?.open ? keyOf(state) : null, this.members.size];
    /** @type {Record<string, string>} */
    const receipts = {};
    let hasChanged = false;
    for (const [member, text] of Object.entries(answers)) {
      if (this.members.size < MOST_MEMBERS) this.members.add(member);
      const answer = read(text);
      if (!this.members.has(member)) receipts[member] = JSON.stringify({ isFull: true });
      else if (!answer) receipts[member] = "{}";
      else {
        const [key, serial] = [keyOf(answer), answer.serial];
        if (key === openKey && this.#count(key, member, serial, answer.value)) hasChanged = true;
        const [heldSerial, held] = this.#votes.get(key)?.get(member) ?? [-Infinity, null];
        receipts[member] = JSON.stringify(heldSerial >= serial ? { serial } : { serial, isRefused: true, held });
      }
    }
    if (this.members.size > before) this.#saved.set("members", [...this.members]);
    if (hasChanged) this.#saved.set(VOTE + openKey, [...this.#votes.get(openKey)]);
    return { receipts, hasChanged };
  }

  /** @param {string} poll @param {number} round @returns {Map<string, any>} */
  answers(poll, round) {
    return new Map(Array.from(this.#votes.get(keyOf({ poll, round })) ?? [], ([member, [, value]]) => [member, value]));
  }

  /** @returns {{poll: string, round: number}[]} */
  votes() {
    return [...this.#votes.keys()].map((key) => JSON.parse(key)).map(([poll, round]) => ({ poll, round }));
  }
}
