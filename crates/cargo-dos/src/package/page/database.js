// A game's files in IndexedDB, each under `[id, path]`. The first release kept one ZIP under `id`,
// which is still read, and never written.

/**
 * @typedef {object} Version One state of a file.
 * @property {string} path
 * @property {Uint8Array | null} contents
 * @property {number} stamp Its time, made unique.
 * @property {string} tab Who wrote it.
 * @property {number} [base] The stamp of the version that its writer had seen.
 */

/** @type {IDBDatabase | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * All of the action's writes are made, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} action
 */
async function transact(mode, action) {
  let transaction;
  try {
    if (!database) {
      const request = indexedDB.open("mode13-saves");
      request.onupgradeneeded = () => request.result.createObjectStore("games");
      database = await result(request);
    }
    const begun = (transaction = database.transaction("games", mode));
    const completed = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    return (await Promise.all([action(begun.objectStore("games")), completed]))[0];
  } catch (error) {
    // The browser may have closed it.
    database?.close();
    database = undefined;
    try {
      transaction?.abort();
    } catch {
      // It has already ended.
    }
    throw error;
  }
}

/**
 * @param {string} id
 * @returns {Promise<[Uint8Array | undefined, Version[]]>}
 */
export const readAll = (id) =>
  transact("readonly", (store) => Promise.all([result(store.get(id)), result(store.getAll(IDBKeyRange.bound([id], [id, []])))]));

/**
 * Of two versions whose writers did not see each other's, the later takes the name, and the other
 * is kept as the engine keeps a damaged file: as `.B01`, `.B02` and so on.
 * @param {string} id
 * @param {Version[]} versions
 */
export const writeAll = (id, versions) =>
  transact("readwrite", async (store) => {
    for (const version of versions) {
      /** @type {Version | undefined} */
      const stored = await result(store.get([id, version.path]));
      if (!stored || stored.stamp === version.base) {
        store.put(version, [id, version.path]);
        continue;
      }
      const [earlier, later] = [stored, version].sort((a, b) => a.stamp - b.stamp);
      store.put(later, [id, later.path]);
      if (earlier.tab === later.tab || later.base === earlier.stamp || !earlier.contents?.length) continue;
      for (let number = 1; ; number++) {
        const path = `${earlier.path.replace(/\.[^./]*$/, "")}.B${String(number).padStart(2, "0")}`;
        if (await result(store.count([id, path]))) continue;
        store.put({ ...earlier, path }, [id, path]);
        break;
      }
    }
  });
