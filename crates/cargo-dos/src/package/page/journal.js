// Files that are not yet in the database. `localStorage` takes them at once, even as a tab closes.

/** @typedef {import("./database.js").Version} Version */

/** @param {string} id */
const prefix = (id) => `mode13-unsaved ${JSON.stringify(id)} `;

/**
 * Replaces a tab's journal, and returns whether that worked.
 * @param {string} id
 * @param {string} tab
 * @param {Version[]} versions
 */
export function writeJournal(id, tab, versions) {
  /** @param {Uint8Array} bytes */
  const asText = (bytes) => Array.from(bytes, (it) => String.fromCharCode(it)).join("");
  try {
    const entries = versions.map((it) => ({ ...it, contents: it.contents && btoa(asText(it.contents)) }));
    if (entries.length) localStorage.setItem(prefix(id) + tab, JSON.stringify(entries));
    else localStorage.removeItem(prefix(id) + tab);
    return true;
  } catch {
    return false;
  }
}

/**
 * Every tab's journal, each with a function that deletes it unless it has changed since.
 * @param {string} id
 * @returns {{ versions: Version[], forget: () => void }[]}
 */
export function readJournals(id) {
  /** @type {(key: string, value: any) => any} */
  const revive = (key, value) => (key === "contents" && value !== null ? Uint8Array.from(atob(value), (it) => it.charCodeAt(0)) : value);
  try {
    const journals = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix(id)));
    return journals.map(([key, text]) => ({
      versions: JSON.parse(text, revive),
      forget: () => localStorage.getItem(key) === text && localStorage.removeItem(key),
    }));
  } catch {
    return [];
  }
}
