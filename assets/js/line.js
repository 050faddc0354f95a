import { notice } from "./notice.js";
import { mapValues, toWire } from "./numbers.js";
import { Store } from "./store.js";

const HEARTBEAT = 15_000;
const PATIENCE = 8_000;
const NOTICES = {
  offline: "Reconnecting… You can go on dragging; changes that need the server will catch up.",
  busy: "The server is busy, so this page will keep trying. What is already drawn can still be dragged.",
};

/** The server said no, or could not be reached. The message is for the visitor. */
export class Refusal extends Error {}
export class Unreachable extends Refusal {}
/** A newer request for the same task took this one's place, or it was cancelled. */
export class Superseded extends Error {}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The socket to this visitor's Panel session. It reconnects for ever, each time to a new, empty session. */
export class Line {
  /** `status` is connecting, online, offline or busy. `session` counts the connections made. */
  store = new Store({ status: "connecting", session: 0 });
  #waiting = new Map();
  #serial = 0;
  #model = null;
  #socket = null;

  constructor(page) {
    this.page = page;
    this.store.watch(["status"], ({ status }) => notice("line", NOTICES[status]));
  }

  /** Run a part or an action. `bytes` (a typed array, under 4 MB) become its `payload`; `page` names another page's task. */
  async ask(task, values, { onProgress, bytes, page = this.page } = {}) {
    while (this.store.state.status === "connecting") await sleep(20);
    if (this.#model === null) throw new Unreachable("The server cannot be reached just now. Try again in a moment.");
    this.#forget(task, new Superseded());
    if (bytes) this.#socket.send(bytes);
    const serial = this.#send(page, task, mapValues(values, toWire));
    return new Promise((resolve, reject) => this.#waiting.set(task, { serial, page, resolve, reject, onProgress }));
  }

  cancel(task) {
    if (this.#waiting.has(task)) this.#send(this.#waiting.get(task).page, task, null);
    this.#forget(task, new Superseded());
  }

  #send(page, task, values) {
    const serial = ++this.#serial;
    this.#model.request = JSON.stringify({ serial, page, task, values });
    return serial;
  }

  #forget(task, reason) {
    this.#waiting.get(task)?.reject(reason);
    this.#waiting.delete(task);
  }

  #receive(reply) {
    const [task, waiter] = [...this.#waiting].find(([, { serial }]) => serial === reply.serial) ?? [];
    if (!waiter) return;
    if ("progress" in reply) return waiter.onProgress?.(reply.progress);
    if ("result" in reply) waiter.resolve(reply.result);
    this.#forget(task, new Refusal(reply.refusal));
  }

  async keepOpen() {
    for (let failures = 0; ; failures++) {
      let status = "offline";
      try {
        await this.#stayConnected();
        failures = 0;
      } catch (error) {
        if (String(error).includes("1013")) status = "busy";
      }
      this.#model = null;
      this.store.set({ status });
      for (const task of this.#waiting.keys()) this.#forget(task, new Unreachable("The connection was lost. Try again."));
      // A random wait, so that a whole class does not come back in the same instant.
      await sleep(500 + Math.random() * Math.min(3_000 * 1.5 ** failures, 12_000));
    }
  }

  /** Resolves when a connection that was made has ended; rejects if none could be made. */
  async #stayConnected() {
    const { ClientConnection } = Bokeh.require("client/connection");
    const connection = new ClientConnection(new URL("ws", location.href).href.replace(/^http/, "ws"));
    const inTime = (promise) => Promise.race([promise, sleep(PATIENCE).then(() => Promise.reject(new Error("silent")))]);
    const connecting = connection.connect();
    const { socket } = connection;
    const closed = new Promise((resolve) => socket.addEventListener("close", resolve));
    try {
      const session = await inTime(connecting);
      const [model] = session.document.roots();
      model.properties.reply.change.connect(() => this.#receive(JSON.parse(model.reply)));
      [this.#model, this.#socket] = [model, socket];
      this.store.set({ status: "online", session: this.store.state.session + 1 });
      await Promise.race([closed, this.#silence(session, socket, inTime)]);
    } finally {
      connection.closed_permanently = true;
      socket.close();
    }
  }

  /** A dropped network or a sleeping laptop closes nothing, so ask now and then whether anyone is there. */
  async #silence(session, socket, inTime) {
    let heard = 0;
    socket.addEventListener("message", () => heard++);
    for (let sinceAsked = 0; socket.readyState === WebSocket.OPEN; sinceAsked += 2_000) {
      const before = heard;
      await sleep(2_000);
      const overdue = sinceAsked >= HEARTBEAT || (this.#waiting.size > 0 && heard === before);
      if (!overdue || socket.readyState !== WebSocket.OPEN) continue;
      sinceAsked = 0;
      const unsent = socket.bufferedAmount;
      try {
        await inTime(session.force_roundtrip());
      } catch {
        const uploading = socket.bufferedAmount < unsent;
        if (heard === before && !uploading) return;
      }
    }
  }
}
