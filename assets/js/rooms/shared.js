// What a host and a member both need.

/** This file is served at static/VERSION/js/rooms/, under whatever prefix and from whatever page. */
export const roomsUrl = () => new URL("../../../../ws/room", import.meta.url).href;

/** Unlike randomUUID, this works on a page that a laptop shares over plain HTTP. @param {number} bytes */
export const randomHex = (bytes) => Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {{poll?: string, round?: number}} vote */
export const keyOf = ({ poll, round }) => JSON.stringify([poll, round]);

/** Returns a function that calls `act` at once, or as soon as `interval` ms have passed since it last did. @param {number} interval @param {() => void} act */
export function throttled(interval, act) {
  let [isResting, isWanted] = [false, false];
  return function ask() {
    isWanted = isResting;
    if (isResting) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (isWanted) ask();
    }, interval);
    act();
  };
}

/** Named values in the browser's storage, which its tabs share. Where that is refused or full, they last as long as the page. */
export class Saved {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #prefix;

  /** @param {string} role */
  constructor(role) {
    this.#prefix = `shrinkage-lab:${role}:1:${new URL(roomsUrl()).pathname}:`; // 1 is the format's version
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
  #try(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  }

  /** @param {string} name */
  get(name) {
    return JSON.parse(this.#unsaved.get(name) ?? this.#try((it) => it.getItem(this.#prefix + name)) ?? "null");
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    const text = JSON.stringify(value);
    this.#unsaved.set(name, text);
    this.#try((it) => (it.setItem(this.#prefix + name, text), this.#unsaved.delete(name)));
  }

  /** @param {string} name */
  delete(name) {
    this.#unsaved.delete(name);
    this.#try((it) => it.removeItem(this.#prefix + name));
  }

  names() {
    const keys = this.#try((it) => Array.from({ length: it.length }, (_, at) => it.key(at))) ?? [];
    const stored = keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#unsaved.keys()])];
  }

  /** Calls `listener` when another tab or frame has changed something. @param {() => void} listener */
  watch(listener) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && listener());
  }
}
