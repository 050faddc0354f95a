const TICK = 1_000;
// In ticks of silence: when to ask whether anyone is there, and how long to wait for the answer.
const ASK_IF_WAITING = 2;
const ASK_IF_IDLE = 15;
const PATIENCE = 8;
// Bytes go as several messages. The server answers each, so a slow upload is never taken for silence.
const [MESSAGES, SMALLEST_MESSAGE] = [4, 32_768];
const BUSY = 1013;

/** The server's socket. It reconnects until it is closed. @implements {Carrier} */
export class SocketCarrier {
  /** @type {WebSocket} */
  #socket;
  #url;
  #isClosed = false;
  #hangUp = () => {};

  constructor(url = new URL("ws", location.href).href) {
    this.#url = url.replace(/^http/, "ws");
  }

  /** @type {Carrier["open"]} */
  async open(listener) {
    for (let failures = 0; !this.#isClosed; failures++) {
      const { heard, code } = await this.#connect(listener);
      if (this.#isClosed) return;
      if (heard) failures = 0;
      listener.status(code === BUSY ? "busy" : "offline");
      // A random wait, so that a whole class does not come back in the same instant.
      const wait = 500 + Math.random() * Math.min(3_000 * 1.5 ** failures, 12_000);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  close() {
    this.#isClosed = true;
    this.#hangUp();
  }

  /** @type {Carrier["send"]} */
  send(request, bytes = new Uint8Array()) {
    const size = Math.max(Math.ceil(bytes.length / MESSAGES), SMALLEST_MESSAGE);
    for (let at = 0; at < bytes.length; at += size) this.#socket.send(/** @type {Uint8Array<ArrayBuffer>} */ (bytes.subarray(at, at + size)));
    this.#socket.send(JSON.stringify(request));
  }

  /**
   * Resolves when the socket has closed or fallen silent: a dropped network or a sleeping laptop closes nothing.
   * @param {Parameters<Carrier["open"]>[0]} listener
   * @returns {Promise<{heard: boolean, code?: number}>}
   */
  #connect(listener) {
    const socket = (this.#socket = new WebSocket(this.#url));
    let [heard, silent, askedAt] = [false, 0, 0];
    return new Promise((resolve) => {
      const end = (/** @type {number} */ code) => {
        clearInterval(watchdog);
        socket.onmessage = socket.onclose = null;
        socket.close();
        resolve({ heard, code });
      };
      const watchdog = setInterval(() => {
        silent++;
        if (askedAt === null && silent >= (listener.isWaiting() ? ASK_IF_WAITING : ASK_IF_IDLE)) {
          askedAt = silent;
          socket.send("ping");
        }
        if (askedAt !== null && silent - askedAt >= PATIENCE) end(0);
      }, TICK);
      this.#hangUp = () => end(0);
      socket.onclose = ({ code }) => end(code);
      socket.onmessage = ({ data }) => {
        if (!heard) listener.status("online");
        [heard, silent, askedAt] = [true, 0, null];
        listener.reply(JSON.parse(data));
      };
    });
  }
}
