// Runs one program in js-dos, in a worker of ours.

import { delay } from "./dom.js";
import { download } from "./download.js";
import { launch } from "./launch.js";

export const ENDED = "The game has ended.";
const FAILED = "The game stopped with an error.";
const START_MS = 120_000;

/** @param {Uint8Array<ArrayBuffer>} script */
async function loadClient(script) {
  const src = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  URL.revokeObjectURL(src);
}

export class Emulator {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(() => void)[]} */
  #awaitingFiles = [];
  /** @type {(end: string) => void} */
  #end = () => {};
  /** @type {Promise<string>} Resolves to a sentence on how the program ended. */
  ending = new Promise((resolve) => (this.#end = resolve));
  /** The text of the program's `configFile` as it started. */
  config = "";

  /** @param {(files: FileChange[]) => void} onFiles Called with what the program writes. */
  constructor(onFiles) {
    this.onFiles = onFiles;
  }

  /**
   * @param {import("./launch.js").Program} program
   * @param {() => Promise<{ zip?: Uint8Array, files: FileChange[] }>} readSaves
   * @param {(fraction: number) => void} onProgress
   */
  async start(program, readSaves, onProgress) {
    const wanted = launch.downloads;
    const [bundle, client, script, wasm] = await download([wanted.bundle, wanted.client, wanted.script, wanted.wasm], onProgress);
    if (typeof emulators === "undefined") await loadClient(client);
    const { zip, files } = await readSaves();
    // The emulator reports no exit code, but it does report what DOS prints.
    const lines = ["cls", `C:\\${program.name}.EXE`, `if errorlevel 1 echo ${FAILED}`, `if not errorlevel 1 echo ${ENDED}`];
    const disk = [bundle, ...(zip ? [zip] : []), `${program.config}${lines.join("\n")}\n`];

    const worker = (this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    worker.onerror = (event) => this.#end(`The emulator stopped: ${event.message ?? "a part of it did not arrive"}`);
    const sessionId = "mode13";
    const started = emulators.backend(disk, {
      sessionId,
      net: null,
      sendMessageToServer: (name, props, transfer = []) => worker.postMessage({ name, props }, transfer),
      initMessageHandler: (toClient) => (worker.onmessage = ({ data }) => this.#receive(data.name, data.props) || toClient(data.name, data.props)),
    });
    this.#send("start", { sessionId, script, wasm, files, configFile: program.configFile });
    const dos = await Promise.race([started, this.ending, delay(START_MS).then(() => "The emulator did not answer")]);
    if (typeof dos === "string") throw new Error(dos);
    return dos;
  }

  /** Resolves once `onFiles` has had all that is written so far. An emulator that has crashed never answers. */
  flush() {
    this.#send("flush", {});
    return Promise.race([new Promise((resolve) => this.#awaitingFiles.push(() => resolve(undefined))), delay(5000)]);
  }

  /** @param {FileChange[]} files */
  writeFiles(files) {
    this.#send("files", { files });
  }

  /** @param {Stick} stick */
  moveStick(stick) {
    this.#send("stick", stick);
  }

  stop() {
    this.#worker?.terminate();
  }

  /**
   * @param {string} name
   * @param {object} props
   */
  #send(name, props) {
    this.#worker?.postMessage({ name, props });
  }

  #printed = "";

  /**
   * Returns whether the message was ours, and so is not for js-dos.
   * @param {string} name
   * @param {any} props
   */
  #receive(name, props) {
    if (name === "files") this.onFiles(props.files);
    if (name === "flushed") this.#awaitingFiles.shift()?.();
    if (name === "config") this.config = props.text;
    if (name === "failed" || (name === "ws-err" && props.tag === "panic")) this.#end(`The emulator stopped: ${props.message}`);
    if (name === "ws-stdout") {
      this.#printed = this.#printed.slice(-FAILED.length) + props.message;
      for (const end of [ENDED, FAILED]) if (this.#printed.includes(end)) this.#end(end);
    }
    return !name.startsWith("ws-");
  }
}
