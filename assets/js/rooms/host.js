import { SocketCarrier } from "../socket.js";
import { Store } from "../store.js";
import { hasExpired, LONGEST_STATE, within } from "./limits.js";
import { randomHex, roomsUrl, Saved, throttled } from "./shared.js";
import { Tally } from "./tally.js";

const STATE_INTERVAL = 100; // ms

/**
 * @typedef {object} HeldRoom
 * @property {string} secret
 * @property {string | null} code
 * @property {number} openedAt
 * @property {string} page the one page of this browser that steers the room
 * @property {number} version
 * @property {RoomState | null} state
 * @property {any} notes
 * @property {"open" | "ending" | "ended"} phase it is ending until the server has heard so
 * @typedef {{status: HostStatus, code: string | null, members: number, state: RoomState | null, notes: any, changes: number, isCutOff: boolean}} HostView
 */

/** The lecturer's side of a room. Her browser holds the room, so it outlasts this page and the server. */
export class Host {
  /**
   * `members` counts all who have joined. `changes` grows whenever `answers` would give something new.
   * `isCutOff` means that the server has lost the other replicas, so some phones' answers are held up.
   * @type {Store<HostView>}
   */
  store = new Store(/** @type {HostView} */ ({ status: "none", code: null, members: 0, state: null, notes: null, changes: 0, isCutOff: false }));
  #page = randomHex(8);
  /** @type {HeldRoom | null} */
  #room = null;
  /** @type {SocketCarrier | null} */
  #carrier = null;
  #saved = new Saved("host");
  #tally;

  /** It does nothing until `open` or `resume`. */
  constructor() {
    if (hasExpired(this.#saved.get("room")?.openedAt ?? 0)) this.#erase();
    this.#tally = new Tally(this.#saved);
    this.#saved.watch(() => {
      if (!this.#steers()) return;
      this.#tally.load(); // the last page may have counted a batch while this one took over
      this.#show({ changes: this.store.state.changes + 1 });
    });
  }

  /** Opens a room, or goes on with the one that this browser has open. The answers of one that has ended are dropped. */
  open() {
    if (this.#saved.get("room")?.phase !== "open") {
      this.forget();
      this.#saved.set("room", { secret: randomHex(32), code: null, openedAt: Date.now(), version: 0, state: null, notes: null, phase: "open" });
    }
    this.resume();
  }

  /** Takes this browser's room over from any other page. Returns whether there is one; it may have ended. */
  resume() {
    this.#disconnect();
    this.#room = this.#saved.get("room");
    if (!this.#room) return false;
    this.#tally = new Tally(this.#saved);
    this.#save({ page: this.#page });
    if (this.#room.phase !== "ended") this.#connect();
    this.#show({ status: this.#room.phase === "open" ? "connecting" : "ended", changes: this.store.state.changes + 1 });
    return true;
  }

  /** Replaces what every phone sees. Call it as often as you like, online or not. @param {RoomState} state */
  publish(state) {
    const text = within(state, LONGEST_STATE);
    if (!this.#steers() || this.#room.phase !== "open" || text === JSON.stringify(this.#room.state)) return;
    this.#save({ state: JSON.parse(text), version: this.#nextVersion() });
    this.#sendStateSoon();
    this.#show({});
  }

  /** Keeps anything private with the room, as `notes` in the store. It never leaves this browser. @param {any} notes */
  keep(notes) {
    if (!this.#steers()) return;
    this.#save({ notes });
    this.#show({});
  }

  /** Each member's latest value, by its random id. A value is whatever a phone sent, so check it. @param {string} poll @param {number} round */
  answers(poll, round) {
    return this.#tally.answers(poll, round);
  }

  /** Every poll and round that has an answer. */
  votes() {
    return this.#tally.votes();
  }

  /** The answers stay, until `forget` or the next `open`. */
  end() {
    if (!this.#steers() || this.#room.phase !== "open") return;
    if (this.store.state.status === "online") this.#carrier.send({ end: true });
    this.#save({ phase: "ending" });
    this.#show({ status: "ended" });
  }

  /** Ends the room if it is open, and drops all that this browser holds of it. */
  forget() {
    this.end();
    this.#disconnect();
    this.#erase();
    [this.#room, this.#tally] = [null, new Tally(this.#saved)];
    this.#show({ status: "none", changes: this.store.state.changes + 1 });
  }

  #erase() {
    for (const name of this.#saved.names()) this.#saved.delete(name);
  }

  /** By the clock too, so that it grows even if a crash loses the last thing saved. */
  #nextVersion() {
    return Math.max(this.#room.version + 1, Date.now());
  }

  /** @param {Partial<HeldRoom>} changes */
  #save(changes) {
    this.#saved.set("room", Object.assign(this.#room, changes));
  }

  /** @param {Partial<HostView>} changes */
  #show(changes) {
    const { code = null, state = null, notes = null } = this.#room ?? {};
    this.store.set({ code, state, notes, members: this.#tally.members.size, ...changes });
  }

  /** Lets go, if another page has taken over. */
  #steers() {
    if (!this.#room) return false;
    if (this.#saved.get("room")?.page === this.#page) return true;
    this.#disconnect();
    this.store.set({ status: "elsewhere" });
    return false;
  }

  #disconnect() {
    this.#carrier?.close();
    this.#carrier = null;
  }

  /** @param {HostStatus} status */
  #report(status) {
    this.#show({ status: this.#room.phase === "open" ? status : "ended" });
  }

  #connect() {
    this.#carrier = new SocketCarrier(roomsUrl());
    this.#carrier.open({
      isWaiting: () => true, // the server speaks every two seconds
      reply: (message) => this.#steers() && this.#receive(message),
      status: (status) => {
        if (!this.#steers()) return;
        if (status === "online") this.#carrier.send({ secret: this.#room.secret, isNew: !this.#room.code });
        else if (this.store.state.status !== "full") this.#report(status);
      },
    });
  }

  #sendStateSoon = throttled(STATE_INTERVAL, () => {
    if (this.store.state.status === "online") this.#carrier.send({ version: this.#room.version, state: JSON.stringify(this.#room.state) });
  });

  /** @param {Values} message */
  #receive({ code, answers, status, isCutOff }) {
    if (code) {
      // A new version, even of the same state, makes phones repeat at once what she missed.
      this.#save({ code, version: this.#nextVersion() });
      if (this.#room.phase === "ending") return this.#carrier.send({ end: true });
      this.#report("online");
      this.#sendStateSoon();
    } else if (answers && this.#room.phase === "open") {
      const { receipts, hasChanged } = this.#tally.take(answers, this.#room.state);
      this.#carrier.send({ receipts });
      this.#show({ changes: this.store.state.changes + Number(hasChanged) });
    } else if (status === "taken") {
      this.#save({ secret: randomHex(32) });
    } else if (status === "ended") {
      this.#disconnect();
      this.#save({ phase: "ended" });
      this.#report("ended");
    } else if (status) this.#report(status);
    else if (isCutOff !== undefined) this.#show({ isCutOff });
  }
}
