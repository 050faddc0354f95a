import { hasExpired, LONGEST_ANSWER, within } from "./limits.js";
import { keyOf, randomHex, Saved } from "./shared.js";

/** What all of a browser's tabs hold of one room. Answers and receipts are saved apart, so that one tab's receipt never undoes another's answer. */
export class Membership {
  #saved = new Saved("member");
  #code;

  /** @param {string} code @param {() => void} onChange called when another tab has changed it */
  constructor(code, onChange) {
    this.#code = code;
    for (const name of this.#saved.names()) if (hasExpired(this.#saved.get(name).savedAt)) this.#saved.delete(name);
    if (!this.own.member) this.update({ member: randomHex(8), room: "" });
    this.#saved.watch(onChange);
  }

  /** @param {string} name */
  #get(name) {
    return this.#saved.get(`${name}:${this.#code}`)?.values ?? {};
  }

  /** @param {string} name @param {Values} changes */
  #set(name, changes) {
    this.#saved.set(`${name}:${this.#code}`, { savedAt: Date.now(), values: { ...this.#get(name), ...changes } });
  }

  /** A random id for this room alone, and the room's fingerprint once it has been entered. @returns {{member?: string, room?: string, hasEnded?: boolean}} */
  get own() {
    return this.#get("own");
  }

  /** @param {Membership["own"]} changes */
  update(changes) {
    this.#set("own", changes);
  }

  /** @returns {SentAnswer[]} */
  get #answers() {
    return Object.values(this.#get("answers"));
  }

  /** @param {RoomState} state @param {any} value */
  setAnswer({ poll, round }, value) {
    const answer = { poll, round, serial: Math.max(Date.now(), ...this.#answers.map((it) => it.serial + 1)), value };
    within(answer, LONGEST_ANSWER);
    this.#set("answers", { [keyOf(answer)]: answer });
  }

  /** @param {Receipt} receipt */
  setReceipt(receipt) {
    const answer = this.#answers.find((it) => it.serial === receipt.serial);
    if (answer) this.#set("receipts", { [keyOf(answer)]: receipt });
  }

  /** The latest answer that has no receipt, if there is one. */
  get unconfirmed() {
    const receipts = this.#get("receipts");
    return this.#answers.findLast((it) => receipts[keyOf(it)]?.serial !== it.serial);
  }

  /** @param {RoomState} state @returns {OwnAnswer | null} */
  answerTo(state) {
    const [answer, receipt] = ["answers", "receipts"].map((name) => this.#get(name)[keyOf(state)]);
    if (!answer) return null;
    if (receipt?.serial !== answer.serial) return { value: answer.value, status: "sending" };
    return receipt.isRefused ? { value: receipt.held, status: "refused" } : { value: answer.value, status: "received" };
  }
}
