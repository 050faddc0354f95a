/**
 * One of the export's files, unpacked if the export packed it.
 * @param {string | URL} url @param {string} [type] @param {(bytes: number) => void} [onBytes]
 */
export async function fetchFile(url, type = "application/octet-stream", onBytes = () => {}) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const counted = response.body.pipeThrough(new TransformStream({ transform: (piece, next) => (onBytes(piece.length), next.enqueue(piece)) }));
  const body = String(url).endsWith(".bin") ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
  return new Blob([await new Response(body).arrayBuffer()], { type });
}

/** @param {string | URL} url */
export const fetchJson = async (url) => JSON.parse(await (await fetchFile(url)).text());
