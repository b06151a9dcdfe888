// Starts the emulator, shows its screen and tells how the game ended.
"use strict";

const ENDED = "The game has ended.";
const FAILED = "The game stopped with an error.";
const SAVE_EVERY_MS = 1000;

const launch = JSON.parse(document.body.dataset.launch);
const canvas = document.querySelector("canvas");
const element = (id) => document.getElementById(id);
const saves = new Saves(launch.id);
let speaker;

function show(state, message = "") {
  document.body.dataset.state = state;
  element("message").textContent = message;
}

async function boot(program) {
  if (location.protocol === "file:") {
    throw new Error("it must come from a web server, such as `python3 -m http.server`");
  }
  const response = await fetch(launch.bundle);
  if (!response.ok) throw new Error(`game.zip: error ${response.status}`);
  const files = [new Uint8Array(await response.arrayBuffer())];
  await saves.load().catch(console.warn);
  // The emulator takes the buffer for itself.
  if (saves.zip) files.push(saves.zip.slice());
  // The emulator reports no exit code, but it does report what DOS prints.
  const script = [
    "cls",
    `C:\\${program}.EXE`,
    `if errorlevel 1 echo ${FAILED}`,
    `if not errorlevel 1 echo ${ENDED}`,
  ];
  emulators.pathPrefix = "js-dos/";
  return emulators.dosboxWorker([...files, launch.config + script.join("\n") + "\n"]);
}

function connectScreen(dos) {
  const context = canvas.getContext("2d", { alpha: false });
  let image, latest;
  function draw() {
    const { rgb, width, height } = latest;
    latest = null;
    if (image?.width !== width || image.height !== height) {
      Object.assign(canvas, { width, height });
      image = context.createImageData(width, height);
      image.data.fill(255);
    }
    const rgba = image.data;
    for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
      rgba[to] = rgb[from];
      rgba[to + 1] = rgb[from + 1];
      rgba[to + 2] = rgb[from + 2];
    }
    context.putImageData(image, 0, 0);
  }
  dos.events().onFrame((rgb) => {
    if (!rgb?.length) return;
    if (!latest) requestAnimationFrame(draw);
    latest = { rgb, width: dos.width(), height: dos.height() };
  });
}

// Resolves to ENDED, FAILED or the emulator's own complaint.
function ending(dos) {
  return new Promise((resolve) => {
    let printed = "";
    dos.events().onStdout((text) => {
      printed = printed.slice(-FAILED.length) + text;
      for (const end of [ENDED, FAILED]) if (printed.includes(end)) resolve(end);
    });
    dos.events().onMessage((kind, text) => {
      if (kind === "error" && text.startsWith("[panic]")) resolve(`The emulator stopped: ${text}`);
    });
  });
}

async function save(dos) {
  try {
    await saves.update(await dos.persist(true));
  } catch (error) {
    console.warn(error);
    element("notice").textContent = "This browser will not keep your saved games.";
    setTimeout(() => (element("notice").textContent = ""), 6000);
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function play(program) {
  show("loading", "Loading\u2026");
  speaker ??= new Speaker();
  const dos = await boot(program);
  const playing = new AbortController();
  connectScreen(dos);
  connectInput(dos, canvas, launch.captureMouse, playing.signal);
  dos.events().onSoundPush((samples) => speaker.play(samples));
  const saving = setInterval(save, SAVE_EVERY_MS, dos);
  addEventListener("blur", () => save(dos), { signal: playing.signal });
  show("playing");
  canvas.focus();

  const end = await ending(dos);
  playing.abort();
  clearInterval(saving);
  document.exitPointerLock?.();
  // The last picture is still on its way, and an emulator that has crashed never answers.
  await pause(200);
  await Promise.race([save(dos), pause(5000)]);
  dos.exit();
  show(end === ENDED ? "ended" : "failed", end);
}

function addButton(label, program) {
  const button = element("buttons").appendChild(document.createElement("button"));
  button.textContent = label;
  button.onclick = () =>
    play(program).catch((error) => show("failed", `The game cannot start: ${error.message}`));
  return button;
}

for (const program of launch.programs) addButton(launch.programs.length > 1 ? program : "Play", program);
if (launch.hasSetup && launch.programs[0] !== "SETUP") addButton("Setup", "SETUP").className = "minor";
// In a frame, taking the focus would scroll the page around it.
if (window === top) element("buttons").firstChild.focus();

element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").onclick = async () => {
  canvas.focus();
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  // Where it can be had, Esc goes to the game, and holding it leaves full screen.
  navigator.keyboard?.lock(["Escape"]).catch(() => {});
};
