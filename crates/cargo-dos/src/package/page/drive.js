// Drive C inside the worker: reports what the game writes, and takes in what was stored.

const ROOT = "/home/web_user/";
/** How long a file that stays open, such as a log, may go unreported. */
const OPEN_FILE_MS = 500;

export class Drive {
  /** @type {Map<string, { node: FileNode, bytes: number | undefined }>} As last reported. */
  #known;
  /** @type {Set<FileNode>} */
  #written = new Set();
  /** @type {Map<number, number>} The timer for each wait. */
  #timers = new Map();

  /**
   * @param {EmscriptenFiles} fs
   * @param {(files: FileChange[]) => void} onChanges
   */
  constructor(fs, onChanges) {
    this.fs = fs;
    this.onChanges = onChanges;
    this.#known = this.#list();
    this.#after("write", (stream) => {
      this.#written.add(stream.node);
      this.#reportIn(OPEN_FILE_MS);
    });
    this.#after("close", (stream) => stream.isWrite && this.#reportIn(0));
    for (const call of /** @type {const} */ (["rename", "unlink", "mkdir", "rmdir"])) this.#after(call, () => this.#reportIn(0));
  }

  /** Reports all changes as one batch, so that a file that was just replaced is never stored as missing. */
  report() {
    const now = this.#list();
    /** @type {FileChange[]} */
    const changes = [...this.#known.keys()].filter((path) => !now.has(path)).map((path) => [path, null]);
    for (const [path, { node, bytes }] of now) {
      const known = this.#known.get(path);
      if (known && known.node === node && known.bytes === bytes && !this.#written.has(node)) continue;
      changes.push([path, node.isFolder ? new Uint8Array() : this.fs.readFile(ROOT + path)]);
    }
    this.#known = now;
    this.#written.clear();
    if (changes.length) this.onChanges(changes);
  }

  /** @param {FileChange[]} files */
  write(files) {
    this.report();
    const { fs } = this;
    // What is in a folder goes before the folder does.
    const gone = files.filter(([path, contents]) => !contents && this.#known.has(path));
    for (const [path, contents] of [...gone.sort(([a], [b]) => b.length - a.length), ...files.filter((it) => it[1])]) {
      try {
        const isFolder = path.endsWith("/");
        if (contents) fs.createPath(ROOT, path.slice(0, path.lastIndexOf("/") + 1), true, true);
        if (contents && !isFolder) fs.writeFile(ROOT + path, contents);
        if (!contents) fs[isFolder ? "rmdir" : "unlink"](ROOT + path.replace(/\/$/, ""));
      } catch (error) {
        // A new upload may have a folder in a file's place.
        console.warn(path, error);
      }
    }
    this.#known = this.#list();
    this.#written.clear();
  }

  /** @param {string} path */
  text(path) {
    return this.#known.has(path) ? new TextDecoder().decode(this.fs.readFile(ROOT + path)) : "";
  }

  #list(folder = this.fs.lookupPath(ROOT).node, prefix = "", found = new Map()) {
    for (const [name, node] of Object.entries(folder.contents)) {
      // js-dos keeps its own files here.
      if (name === ".jsdos") continue;
      const path = prefix + name + (node.isFolder ? "/" : "");
      found.set(path, { node, bytes: node.usedBytes });
      if (node.isFolder) this.#list(node, path, found);
    }
    return found;
  }

  /** @param {number} ms */
  #reportIn(ms) {
    if (this.#timers.has(ms)) return;
    const due = () => {
      this.#timers.delete(ms);
      this.report();
    };
    this.#timers.set(ms, setTimeout(due, ms));
  }

  /**
   * @param {"write" | "close" | "rename" | "unlink" | "mkdir" | "rmdir"} call
   * @param {(first: { node: FileNode, isWrite: boolean }) => void} action
   */
  #after(call, action) {
    const original = this.fs[call];
    this.fs[call] = (...args) => {
      const result = original.apply(this.fs, args);
      action(args[0]);
      return result;
    };
  }
}
