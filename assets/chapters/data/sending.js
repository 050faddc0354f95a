/**
 * @typedef {object} OwnFile
 * @property {string} upload what the settings and the server know it by
 * @property {string} name
 * @property {Values} reading settings with which it can be read
 * @property {string} [columns] the same for tables whose columns have the same names
 * @typedef {{columns?: string, refusal?: string, mendable?: boolean, sheets?: string[]}} Outcome see uploads.py
 */

// Pieces start small, so that a refusal costs little and the bar moves on a slow link, and grow while they are quick.
const FIRST_PIECE = 250_000;
const LARGEST_PIECE = 4_000_000;
const QUICK = 1_000;

/**
 * Have the server take a file and read it.
 * @param {import("./job.js").Steps} steps @param {OwnFile} file @param {Uint8Array} bytes
 * @returns {Promise<Outcome>}
 */
export async function send({ ask, show }, { upload, name, reading }, bytes) {
  /** @type {Promise<unknown>} */
  let underWay = Promise.resolve();
  for (let offset = 0, length = FIRST_PIECE; ; ) {
    const [values, piece, began] = [{ upload, size: bytes.length, offset }, bytes.subarray(offset, offset + length), performance.now()];
    show(`Sending ${name}…`, offset ? offset / bytes.length : null);
    if ((offset += piece.length) === bytes.length) {
      const onProgress = (/** @type {number} */ fraction) => show(`Reading ${name}…`, fraction || null);
      await underWay;
      return ask("open_upload", { ...values, reading }, { bytes: piece, onProgress });
    }
    const [earlier, sent] = [underWay, ask("receive", values, { bytes: piece, overlap: true })];
    (underWay = sent).catch(() => {}); // it is awaited later, unless an earlier piece fails
    await (length < LARGEST_PIECE ? sent : earlier); // on a quick link, the next piece follows at once
    if (performance.now() - began < QUICK) length = Math.min(4 * length, LARGEST_PIECE);
  }
}
