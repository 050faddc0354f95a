// Going on to another chapter.
import { all, element } from "../dom.js";
import { notice } from "../notice.js";

const NEXT_SCENE = "shrinkage-lab/next-scene";
const [RETRY, PATIENCE] = [1000, 8000];

/** Leaving a page would end full screen, so a page that is full screen carries the next ones in a frame. @param {string} url @param {() => void} onFailure */
function open(url, onFailure) {
  if (!document.fullscreenElement) return location.replace(url);
  for (const child of all("body > *")) child.inert = true;
  const frame = /** @type {HTMLIFrameElement} */ (element("iframe", { className: "carried", name: "carried", title: "The lesson", src: url }));
  frame.addEventListener("load", () => frame.contentDocument ?? (frame.remove(), onFailure()), { once: true });
  document.body.append(frame);
}

/** Tell the page that is loading where later clicks have led. @param {string} name */
export function saveNextScene(name) {
  try {
    sessionStorage.setItem(NEXT_SCENE, name);
  } catch {
    // With storage refused, only those clicks are lost.
  }
}

export function takeNextScene() {
  try {
    const name = sessionStorage.getItem(NEXT_SCENE);
    sessionStorage.removeItem(NEXT_SCENE);
    return name;
  } catch {
    return null;
  }
}

/** Opens a page only once it answers, so that an outage leaves the last scene on the screen. */
export class Traveller {
  /** The page has failed to answer, and is being asked again. */
  isWaiting = false;
  /** The next page is loading, so this one can show nothing more. */
  hasLeft = false;
  /** @type {string | null} */
  #wanted = null;

  /** A later call replaces this one. @param {string} url */
  async go(url) {
    this.#wanted = url;
    while (this.#wanted === url) {
      const answers = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) }).then(({ ok }) => ok, () => false);
      if (this.#wanted !== url) return;
      if (answers) {
        this.cancel();
        this.hasLeft = true;
        return open(url, () => this.go(url));
      }
      this.isWaiting = true;
      notice("travel", "Waiting for the server. The lecture will go on by itself.");
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }

  cancel() {
    this.#wanted = null;
    this.isWaiting = false;
    notice("travel", null);
  }
}
