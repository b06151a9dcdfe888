// Fetches files whole, or says plainly why not.

const STALL_MS = 30_000;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/**
 * `crypto.subtle` is missing on plain HTTP, which is how a phone reaches a developer's computer.
 * @param {Uint8Array} bytes
 */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0) >>> 0;

/** @type {Set<string>} The browser's cache may hold a bad copy of these. */
const failed = new Set();

/**
 * @param {import("./launch.js").Download} file
 * @param {(bytes: number) => void} onBytes
 * @param {AbortSignal} signal
 */
async function fetchWhole(file, onBytes, signal) {
  const stall = new AbortController();
  const stop = () => stall.abort();
  signal.addEventListener("abort", stop);
  let timer = setTimeout(stop, STALL_MS);
  const contents = new Uint8Array(file.bytes);
  let [length, cause] = [0, "did not arrive"];
  try {
    const response = await fetch(file.url, { signal: stall.signal, cache: failed.has(file.url) ? "reload" : "default" });
    cause = response.ok ? "arrived cut short or damaged" : `did not arrive (error ${response.status})`;
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let part; (part = (await reader?.read())?.value); length += part.length) {
      clearTimeout(timer);
      timer = setTimeout(stop, STALL_MS);
      contents.set(part, length);
      onBytes(part.length);
    }
    if (length === file.bytes && crc32(contents) === file.crc) return contents;
  } catch (error) {
    console.warn(error);
  } finally {
    clearTimeout(timer);
  }
  failed.add(file.url);
  throw new Error(`${file.url.split("?")[0]} ${cause}`);
}

/**
 * @param {import("./launch.js").Download[]} files
 * @param {(fraction: number) => void} onProgress
 */
export async function download(files, onProgress) {
  const total = files.reduce((sum, it) => sum + it.bytes, 0);
  const all = new AbortController();
  let done = 0;
  onProgress(0);
  try {
    return await Promise.all(files.map((it) => fetchWhole(it, (bytes) => onProgress((done += bytes) / total), all.signal)));
  } finally {
    all.abort();
  }
}
