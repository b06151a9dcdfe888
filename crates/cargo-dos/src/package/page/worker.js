// The worker in which js-dos's DOSBox runs, with our drive, joystick and stereo joined to it.

/** @type {typeof import("./insides.js")} */
let insides;
/** @type {Dosbox} */
let dosbox;
/** @type {import("./drive.js").Drive | undefined} */
let drive;

/** @type {Dosbox["postMessage"]} */
const send = (name, props, transfer = []) => postMessage({ name, props }, { transfer });

/** @param {Error} error */
const fail = (error) => send("failed", { message: error.message });

/** @type {Dosbox["postMessage"]} */
function sendForDosbox(name, props, transfer) {
  if (name !== "ws-sound-push") return send(name, props, transfer);
  const left = props.samples;
  const samples = new Float32Array(2 * left.length);
  samples.set(left);
  samples.set(insides.rightChannel(dosbox.HEAPU8.buffer, left.length), left.length);
  send(name, { ...props, samples }, [samples.buffer]);
}

/** @param {{ sessionId: string, script: Uint8Array, wasm: Uint8Array<ArrayBuffer>, files: FileChange[], configFile: string }} props */
async function start({ sessionId, script, wasm, files, configFile }) {
  // Firefox tells nobody when a worker's static import fails.
  const [{ Drive }, loaded] = await Promise.all([import("./drive.js"), import("./insides.js")]).catch(() => {
    throw new Error("a part of it did not arrive");
  });
  insides = loaded;
  const code = await WebAssembly.compile(insides.withStereo(wasm));
  // It is no module, and a module's worker has no `importScripts`.
  const create = new Function(`${new TextDecoder().decode(script)}\nreturn WDOSBOX;`)();
  dosbox = await create({
    postMessage: sendForDosbox,
    /** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(code, imports).then(receive, fail),
  });
  const run = dosbox._runRuntime;
  // By now the ZIPs are unpacked, and DOS has not started.
  dosbox._runRuntime = () => {
    drive = new Drive(dosbox.FS, (changed) => send("files", { files: changed }));
    drive.write(files);
    send("config", { text: drive.text(configFile) });
    // Browsers hide a gamepad until it is used, and games look for a joystick only as they start.
    insides.moveStick(dosbox.HEAPU8.buffer, { x: 0, y: 0, fire: [] });
    run();
  };
  dosbox.callMain([sessionId]);
}

addEventListener("message", (event) => {
  const { name, props } = event.data;
  if (name === "start") {
    start(props).catch(fail);
  } else if (name === "stick") {
    insides.moveStick(dosbox.HEAPU8.buffer, props);
  } else if (name === "files") {
    drive?.write(props.files);
    dosbox._rescanFilesystem();
  } else if (name === "flush") {
    drive?.report();
    send("flushed", {});
  } else {
    dosbox.messageHandler(event);
  }
});
