/** Answers from what was computed at export, or else from Python in a web worker. @implements {Carrier} */
export class WorkerCarrier {
  /** @type {(reply: Values) => void} */
  #reply;
  /** The serial of the latest request of each name. @type {Map<string, number>} */
  #latest = new Map();

  /** @param {import("./python.js").Python} python @param {import("./stored.js").Stored} stored @param {Description} description */
  constructor(python, stored, description) {
    this.python = python;
    this.stored = stored;
    this.description = description;
  }

  /** @type {Carrier["open"]} */
  open(listener) {
    this.#reply = listener.reply;
    listener.status("online");
  }

  /** @type {Carrier["send"]} */
  send(request) {
    const { serial, name, values } = request;
    this.#latest.set(name, serial);
    this.python.drop(name);
    if (values === null) return;
    const compute = () =>
      this.#latest.get(name) === serial
        ? this.python.add({ request, slow: this.description.slow.includes(name), reply: this.#reply })
        : this.#reply({ serial, superseded: true });
    const found = this.stored.find(name, values);
    if (found) found.then((result) => this.#reply({ serial, result }), compute);
    else compute();
  }
}
