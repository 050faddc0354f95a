import { mapValues, toWire } from "./numbers.js";
import { Store } from "./store.js";

/** Python said no, or could not be reached. The message is for the user. */
export class UserError extends Error {}
export class Unreachable extends UserError {}
/** A newer request of the same name took this one's place, or it was cancelled. */
export class Superseded extends Error {}

/**
 * @typedef {object} AskOptions
 * @property {(fraction: number) => void} [onProgress]
 * @property {(ahead: number) => void} [onWaiting] called while other requests are served first
 * @property {Uint8Array} [bytes] under 4 MB, for an action that takes bytes
 * @property {string} [page] to ask another page
 * @property {boolean} [overlap] let earlier requests of this name stand until a later one is answered
 * @typedef {AskOptions & {name: string, resolve: (result: any) => void, reject: (error: Error) => void}} Pending
 */

/** Asks Python for outputs and actions, through any carrier. Each time it comes online, the session is a new one. */
export class Connection {
  /** `session` counts the times that it has come online. @type {Store<{status: Status, session: number}>} */
  store = new Store({ status: /** @type {Status} */ ("connecting"), session: 0 });
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #serial = 0;
  #carrier;
  #page;
  #firstStatus;

  /** @param {string} page @param {Carrier} carrier */
  constructor(page, carrier) {
    this.#page = page;
    this.#carrier = carrier;
    this.#firstStatus = new Promise((resolve) => this.store.watch(["status"], ({ status }) => status === "connecting" || resolve(status)));
  }

  open() {
    this.#carrier.open({
      reply: (reply) => this.#receive(reply),
      isWaiting: () => this.#pending.size > 0,
      status: (status) => {
        this.#drop(() => true, new Unreachable("The connection was lost. Try again."));
        this.store.set({ status, session: this.store.state.session + Number(status === "online") });
      },
    });
  }

  get online() {
    return this.store.state.status === "online";
  }

  /** Run an output or an action. @param {string} name @param {Values} values @param {AskOptions} [options] */
  async ask(name, values, options = {}) {
    if (this.store.state.status === "connecting") await this.#firstStatus;
    if (!this.online) throw new Unreachable("The server cannot be reached just now. Try again in a moment.");
    if (!options.overlap) this.#drop((it) => it.name === name, new Superseded());
    const [serial, page] = [++this.#serial, options.page ?? this.#page];
    return new Promise((resolve, reject) => {
      this.#pending.set(serial, { ...options, name, page, resolve, reject });
      this.#carrier.send({ serial, page, name, values: mapValues(values, toWire) }, options.bytes);
    });
  }

  /** @param {string} name */
  cancel(name) {
    const pending = [...this.#pending.values()].find((it) => it.name === name);
    if (pending) this.#carrier.send({ serial: ++this.#serial, page: pending.page, name, values: null });
    this.#drop((it) => it.name === name, new Superseded());
  }

  /** @param {(pending: Pending, serial: number) => boolean} which @param {Error} reason */
  #drop(which, reason) {
    for (const [serial, pending] of this.#pending) {
      if (!which(pending, serial)) continue;
      this.#pending.delete(serial);
      pending.reject(reason);
    }
  }

  /** @param {Values} reply */
  #receive(reply) {
    const pending = this.#pending.get(reply.serial);
    if (!pending) return;
    if ("progress" in reply) return pending.onProgress?.(reply.progress);
    if ("waiting" in reply) return pending.onWaiting?.(reply.waiting);
    this.#pending.delete(reply.serial);
    if ("superseded" in reply) return pending.reject(new Superseded());
    this.#drop(({ name }, serial) => name === pending.name && serial < reply.serial, new Superseded());
    if ("error" in reply) pending.reject(new UserError(reply.error));
    else pending.resolve(reply.result);
  }
}
