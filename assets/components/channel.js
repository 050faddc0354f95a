/** A Panel component's messages to and from its Python object. @implements {Carrier} */
export class ChannelCarrier {
  #view = Math.random().toString(36); // one object can be shown in several places, and each gets every reply
  #model;
  /** @type {(message: {view: string, reply: string}) => void} */
  #receive;

  /** @param {PanelModel} model */
  constructor(model) {
    this.#model = model;
  }

  /** @type {Carrier["open"]} */
  open(listener) {
    this.#receive = ({ view, reply }) => view === this.#view && listener.reply(JSON.parse(reply));
    this.#model.on("msg:custom", this.#receive);
    listener.status("online");
  }

  /** @type {Carrier["send"]} */
  send(request) {
    this.#model.send_msg({ view: this.#view, request: JSON.stringify(request) });
  }

  close() {
    this.#model.off("msg:custom", this.#receive);
  }
}
