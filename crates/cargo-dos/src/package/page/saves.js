// The files that the game has written, kept in the browser as one ZIP.
"use strict";

class Saves {
  constructor(id) {
    this.id = id;
    this.zip = null;
    this.database = null;
  }

  // If this fails, nothing is stored later, so what is there stays as it is.
  async load() {
    const database = await new Promise((resolve, reject) => {
      const request = indexedDB.open("mode13-saves");
      request.onupgradeneeded = () => request.result.createObjectStore("games");
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    this.zip = (await Saves.transact(database, "readonly", (games) => games.get(this.id))) ?? null;
    this.database = database;
  }

  // `zip` is null if the game has no files of its own.
  async update(zip) {
    const old = this.zip;
    if (zip?.length === old?.length && (!zip || zip.every((byte, at) => byte === old[at]))) return;
    this.zip = zip;
    if (!this.database) throw new Error("there is no storage");
    await Saves.transact(this.database, "readwrite", (games) => games.put(zip, this.id));
  }

  static transact(database, mode, action) {
    return new Promise((resolve, reject) => {
      const transaction = database.transaction("games", mode);
      const request = action(transaction.objectStore("games"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
