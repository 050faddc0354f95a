import { SocketCarrier } from "../socket.js";
import { Store } from "../store.js";
import { hasExpired, LONGEST_ANSWER, within } from "./limits.js";
import { keyOf, randomHex, roomsUrl, Saved, throttled } from "./shared.js";

const ANSWER_INTERVAL = 100; // ms
const REPEAT_AFTER = 1500;

/**
 * @typedef {object} Membership what all of a browser's tabs share
 * @property {string} member a random id, for this room alone
 * @property {string} room its fingerprint, once it has been entered
 * @property {number} joinedAt
 * @property {boolean} hasEnded
 * @property {Record<string, OwnAnswer>} answers
 * @typedef {{status: MemberStatus, state: RoomState | null, answer: OwnAnswer | null}} MemberView
 */

/** A code as it is shown, from one as it was typed. @param {string} typed */
export const tidyCode = (typed) => typed.replace(/[\s-]/g, "").toUpperCase();

/** A phone's side of a room. It holds its own answers, and repeats each until the host's browser has it. */
export class Member {
  /** `answer` is this browser's, to the state's poll and round. @type {Store<MemberView>} */
  store = new Store(/** @type {MemberView} */ ({ status: "connecting", state: null, answer: null }));
  #version = -1;
  #isInRoom = false;
  #wasDismissed = false;
  #isCounted = false;
  #hasJustWoken = false;
  /** The timer that repeats a message which has no receipt yet. One at a time is on its way, so a slow link builds no queue. */
  #repeating = 0;
  #saved = new Saved("member");
  #carrier = new SocketCarrier(roomsUrl());

  /** It joins at once, and keeps trying until the room has ended. @param {string} code */
  constructor(code) {
    this.code = tidyCode(code);
    for (const name of this.#saved.names()) if (hasExpired(this.#saved.get(name).joinedAt)) this.#saved.delete(name);
    this.#save({});
    this.#saved.watch(() => this.#show({}));
    addEventListener("visibilitychange", () => (this.#hasJustWoken = true));
    this.#carrier.open({
      isWaiting: () => this.#hasJustWoken || this.#repeating !== 0,
      reply: (message) => this.#receive(message),
      status: (status) => {
        const { member, room } = this.#membership();
        if (status === "online") this.#carrier.send({ code: this.code || "-", member, room });
        else if (!this.#wasDismissed) this.#show({ status });
        this.#isInRoom = this.#isCounted = this.#wasDismissed = false;
      },
    });
  }

  /** Sets the answer to the poll that is open, and returns whether one is. Call it as often as you like, online or not. @param {any} value */
  answer(value) {
    const { state, status } = this.store.state;
    if (!state?.open || status === "ended") return false;
    const serial = Math.max(Date.now(), ...Object.values(this.#membership().answers).map((it) => it.serial + 1));
    const answer = { poll: state.poll, round: state.round, serial, value };
    within(answer, LONGEST_ANSWER);
    this.#keep({ ...answer, status: "sending" });
    this.#sendSoon();
    this.#show({});
    return true;
  }

  /** Stops listening. What it has answered still counts. */
  leave() {
    this.#carrier.close();
    this.#isInRoom = false;
    this.#sendAgain();
  }

  /** @returns {Membership} */
  #membership() {
    return this.#saved.get(this.code) ?? { member: randomHex(8), room: "", joinedAt: Date.now(), hasEnded: false, answers: {} };
  }

  /** @param {Partial<Membership>} changes */
  #save(changes) {
    this.#saved.set(this.code, { ...this.#membership(), ...changes });
  }

  /** @param {OwnAnswer} answer */
  #keep(answer) {
    this.#save({ answers: { ...this.#membership().answers, [keyOf(answer)]: answer } });
  }

  /** @param {Partial<MemberView>} changes */
  #show(changes) {
    const { state, answer: shown } = { ...this.store.state, ...changes };
    const answer = (state && this.#membership().answers[keyOf(state)]) ?? null;
    this.store.set({ ...changes, answer: JSON.stringify(answer) === JSON.stringify(shown) ? shown : answer });
  }

  #sendSoon = throttled(ANSWER_INTERVAL, () => {
    const { status, ...answer } = Object.values(this.#membership().answers).findLast((it) => it.status === "sending") ?? {};
    if (!this.#isInRoom || this.#repeating || (this.#isCounted && !status)) return;
    this.#carrier.send({ answer: JSON.stringify(status ? answer : null) });
    this.#repeating = setTimeout(() => this.#sendAgain(), REPEAT_AFTER);
  });

  #sendAgain() {
    clearTimeout(this.#repeating);
    this.#repeating = 0;
    const isOwed = !this.#isCounted || Object.values(this.#membership().answers).some((it) => it.status === "sending");
    if (this.#isInRoom && isOwed) this.#sendSoon();
  }

  /** @param {Values} message */
  #receive({ room, version, state, receipt, status }) {
    this.#hasJustWoken = false;
    if (room) {
      if (!this.#isInRoom) this.#save({ room, hasEnded: false });
      this.#isInRoom = true;
      // A server that has just started, or a replica that is cut off, may know less than this phone does.
      const news = version > this.#version ? { state: JSON.parse(state) } : {};
      this.#version = Math.max(version, this.#version);
      this.#show({ status: "online", ...news });
      this.#sendAgain();
    } else if (receipt) this.#takeReceipt(JSON.parse(receipt));
    else if (status) {
      this.#wasDismissed = status !== "waiting" || !this.#membership().room;
      if (status === "ended") this.#save({ hasEnded: true });
      if (status === "ended") this.leave();
      this.#show({ status: this.#membership().hasEnded ? "ended" : status });
    }
  }

  /** @param {{serial?: number, isRefused?: boolean, held?: any, isFull?: boolean}} receipt */
  #takeReceipt({ serial, isRefused, held, isFull }) {
    if (isFull) {
      this.leave();
      return this.#show({ status: "full" });
    }
    const answer = Object.values(this.#membership().answers).find((it) => it.serial === serial);
    if (answer) this.#keep(isRefused ? { ...answer, status: "refused", value: held } : { ...answer, status: "received" });
    this.#isCounted = true;
    this.#show({});
    this.#sendAgain();
  }
}
