import { SocketCarrier } from "../socket.js";
import { Store } from "../store.js";
import { Membership } from "./membership.js";
import { roomsUrl, throttled } from "./shared.js";

const ANSWER_INTERVAL = 100; // ms
const REPEAT_AFTER = 1500;
const LONGEST_CODE = 20; // enough to be wrong

/** @typedef {{status: MemberStatus, state: RoomState | null, answer: OwnAnswer | null}} MemberView */

/** A code as it is shown, from one as it was typed. @param {string} typed */
export const tidyCode = (typed) => typed.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase().slice(0, LONGEST_CODE);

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
  #carrier = new SocketCarrier(roomsUrl());
  #membership;

  /** It joins at once, and keeps trying until the room has ended. @param {string} code */
  constructor(code) {
    this.code = tidyCode(code);
    this.#membership = new Membership(this.code, () => this.#catchUp());
    addEventListener("visibilitychange", () => (this.#hasJustWoken = true));
    this.#carrier.open({
      isWaiting: () => this.#hasJustWoken || this.#repeating !== 0,
      reply: (message) => this.#receive(message),
      status: (status) => {
        const { member, room } = this.#membership.own;
        if (status === "online") this.#carrier.send({ code: this.code, member, room });
        else if (!this.#wasDismissed) this.#show({ status });
        this.#isInRoom = this.#isCounted = this.#wasDismissed = false;
      },
    });
  }

  /** Sets the answer to the poll that is open, and returns whether one is. Call it as often as you like, online or not. @param {any} value */
  answer(value) {
    const { state, status } = this.store.state;
    if (!state?.open || status === "ended") return false;
    this.#membership.setAnswer(state, value);
    this.#catchUp();
    return true;
  }

  /** Stops listening. What it has answered still counts. */
  leave() {
    this.#carrier.close();
    this.#isInRoom = false;
  }

  /** @param {Partial<MemberView>} changes */
  #show(changes) {
    const { state, answer: shown } = { ...this.store.state, ...changes };
    const answer = state && this.#membership.answerTo(state);
    this.store.set({ ...changes, answer: JSON.stringify(answer) === JSON.stringify(shown) ? shown : answer });
  }

  get #hasToSend() {
    return this.#isInRoom && !this.#repeating && (!this.#isCounted || Boolean(this.#membership.unconfirmed));
  }

  #sendSoon = throttled(ANSWER_INTERVAL, () => {
    if (!this.#hasToSend) return;
    this.#carrier.send({ answer: JSON.stringify(this.#membership.unconfirmed ?? null) });
    this.#repeating = setTimeout(() => this.#sendAgain(), REPEAT_AFTER);
  });

  /** @param {Partial<MemberView>} [changes] */
  #catchUp(changes = {}) {
    if (this.#hasToSend) this.#sendSoon();
    this.#show(changes);
  }

  /** @param {Partial<MemberView>} [changes] */
  #sendAgain(changes) {
    clearTimeout(this.#repeating);
    this.#repeating = 0;
    this.#catchUp(changes);
  }

  /** @param {Values} message */
  #receive({ room, version, state, receipt, status }) {
    this.#hasJustWoken = false;
    if (room) {
      if (!this.#isInRoom) this.#membership.update({ room, hasEnded: false });
      // A server that has just started, or a replica that is cut off, may know less than this phone does.
      const news = version > this.#version ? { state: JSON.parse(state) } : {};
      [this.#isInRoom, this.#version] = [true, Math.max(version, this.#version)];
      this.#sendAgain({ status: "online", ...news });
    } else if (receipt) {
      this.#takeReceipt(JSON.parse(receipt));
    } else if (status) {
      this.#wasDismissed = status !== "waiting" || !this.#membership.own.room;
      if (status === "ended") {
        this.#membership.update({ hasEnded: true });
        this.leave();
      }
      this.#show({ status: this.#membership.own.hasEnded ? "ended" : status });
    }
  }

  /** @param {Receipt} receipt */
  #takeReceipt(receipt) {
    this.#membership.setReceipt(receipt);
    this.#isCounted = !receipt.isFull;
    if (receipt.isFull) this.leave();
    this.#sendAgain(receipt.isFull ? { status: "full" } : {});
  }
}
