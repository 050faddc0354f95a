// The stream cipher of RFC 8439. The browser's own ciphers are withheld from pages on plain HTTP, which is how a
// lecturer's laptop reaches the room.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];

/** @type {(word: number, by: number) => number} */
const rotated = (word, by) => (word << by) | (word >>> (32 - by));

/** @type {(x: Int32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
  x[d] = rotated(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotated(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotated(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotated(x[b] ^ (x[c] += x[d]), 7);
}

/**
 * With a nonce of zero, so a key must never be used for two contents.
 * @param {Uint8Array} bytes @param {number[]} key eight 32-bit words @param {number} block where `bytes` start, in 64s
 */
export function chacha20(bytes, key, block) {
  const state = Int32Array.of(...CONSTANTS, ...key, block, 0, 0, 0);
  const [x, words] = [new Int32Array(16), new Int32Array(16 * Math.ceil(bytes.length / 64))];
  const out = new Uint8Array(words.buffer, 0, bytes.length);
  out.set(bytes);
  for (let at = 0; at < words.length; at += 16, state[12]++) {
    x.set(state);
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + ((i + 1) & 3), 8 + ((i + 2) & 3), 12 + ((i + 3) & 3));
    }
    for (let i = 0; i < 16; i++) words[at + i] ^= x[i] + state[i];
  }
  return out;
}
