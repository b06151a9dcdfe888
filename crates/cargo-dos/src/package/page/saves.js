// Keeps the files that the game writes, through failures and beside other tabs.

import { readAll, writeAll } from "./database.js";
import { delay } from "./dom.js";
import { readJournals, writeJournal } from "./journal.js";

/** @typedef {import("./database.js").Version} Version */

const RETRY_MS = 1000;
const READ_TRIES = 3;

export class Saves {
  #tab = String(Math.random());
  /** @type {Map<string, number>} The stamp of each file that the emulator has. */
  #seen = new Map();
  /** @type {Set<string>} Files that came in under a running game, which may save without looking. */
  #slippedIn = new Set();
  /** @type {Map<string, Version>} */
  #unsaved = new Map();
  /** Until the stored files have been read, to write could bury them. */
  #hasRead = false;
  /** Whether the emulator's files may be older than the stored ones. */
  #isBehind = true;
  #stamp = 0;
  #retry = 0;

  /**
   * @param {string} id
   * @param {(trouble: string) => void} onTrouble Called with nothing once all is well again.
   */
  constructor(id, onTrouble) {
    this.id = id;
    this.onTrouble = onTrouble;
    addEventListener("pagehide", () => this.#keepJournal());
    document.addEventListener("visibilitychange", () => this.#keepJournal());
    addEventListener("beforeunload", (event) => {
      if (this.#hasRead && this.#unsaved.size && !this.#keepJournal()) event.preventDefault();
    });
  }

  /** All that is stored, for an emulator that is starting. */
  async readAll() {
    this.#seen.clear();
    const all = await this.readNew();
    this.#slippedIn.clear();
    return all;
  }

  /** Until the next read, no write takes the place of a file that another tab has stored. */
  giveWay() {
    this.#isBehind = true;
  }

  /** What other tabs have stored since the last call. */
  async readNew() {
    const journals = readJournals(this.id);
    const waiting = [...journals.flatMap((it) => it.versions)].sort((a, b) => a.stamp - b.stamp);
    try {
      if (waiting.length) await writeAll(this.id, waiting);
      journals.forEach((it) => it.forget());
    } catch (error) {
      console.warn(error);
    }
    const [zip, stored] = await this.#read();
    const all = [...stored, ...waiting, ...this.#unsaved.values()].sort((a, b) => a.stamp - b.stamp);
    const latest = new Map(all.map((it) => [it.path, it]));
    const fresh = [...latest.values()].filter((it) => it.stamp !== this.#seen.get(it.path));
    for (const { path, stamp } of fresh) {
      this.#seen.set(path, stamp);
      this.#slippedIn.add(path);
      // The clock may have been put back.
      this.#stamp = Math.max(this.#stamp, stamp);
    }
    return { zip, files: fresh.map((it) => /** @type {FileChange} */ ([it.path, it.contents])) };
  }

  /** @param {FileChange[]} files */
  write(files) {
    // What is written blind yields to all that turns out to be stored.
    const stamp = (this.#stamp = Math.max(this.#isBehind ? 0 : Date.now(), this.#stamp + 1) + Math.random());
    for (const [path, contents] of files) {
      const earlier = this.#unsaved.get(path);
      const seen = this.#slippedIn.delete(path) ? undefined : this.#seen.get(path);
      const base = earlier && earlier.stamp === seen ? earlier.base : seen;
      this.#unsaved.set(path, { path, contents, stamp, base, tab: this.#tab });
      this.#seen.set(path, stamp);
    }
    if (this.#hasRead) void this.#store();
  }

  /** @returns {ReturnType<typeof readAll>} */
  async #read(tries = READ_TRIES) {
    try {
      const found = await readAll(this.id);
      [this.#hasRead, this.#isBehind] = [true, false];
      void this.#store();
      return found;
    } catch (error) {
      console.warn(error);
      if (tries > 1) return delay(RETRY_MS / 4).then(() => this.#read(tries - 1));
      if (!this.#hasRead) this.onTrouble("This browser will not keep your saved games.");
      return [undefined, []];
    }
  }

  async #store() {
    clearTimeout(this.#retry);
    const versions = [...this.#unsaved.values()];
    try {
      if (versions.length) await writeAll(this.id, versions);
      for (const it of versions) if (this.#unsaved.get(it.path) === it) this.#unsaved.delete(it.path);
      if (!this.#unsaved.size) this.#keepJournal();
      this.onTrouble("");
    } catch (error) {
      console.warn(error);
      if (!this.#keepJournal()) this.onTrouble("The browser has not taken your saved game yet. Still trying.");
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#store(), RETRY_MS);
    }
  }

  #keepJournal() {
    return this.#hasRead && writeJournal(this.id, this.#tab, [...this.#unsaved.values()]);
  }
}
