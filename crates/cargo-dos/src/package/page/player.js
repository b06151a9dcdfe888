// Takes a game from Play, through its pauses, to its end.

import { pauseOtherTabs, watchAttention } from "./attention.js";
import { offerPrograms, show, showNotice, showProgress, state } from "./cover.js";
import { canvas, delay, element, listenUntil } from "./dom.js";
import { ENDED, Emulator } from "./emulator.js";
import { connectFullScreen, makeRoomForTouch } from "./full-screen.js";
import { AT_REST, watchGamepads } from "./gamepad.js";
import { connectKeyboard } from "./keyboard.js";
import { Keys } from "./keys.js";
import { launch } from "./launch.js";
import { connectMenus } from "./menus.js";
import { connectMouse } from "./mouse.js";
import { Saves } from "./saves.js";
import { connectScreen } from "./screen.js";
import { Speaker } from "./sound.js";
import { connectTouch, noticeTouch } from "./touch.js";

/** How long a game has to end by itself, and so to save, once it is asked to quit. */
const QUIT_MS = 3000;

const saves = new Saves(launch.id, showNotice);
/** @type {Speaker | undefined} */
let speaker;

/**
 * Resolves to a sentence on how the game ended.
 * @param {import("./launch.js").Program} program
 * @param {Emulator} emulator
 * @param {AbortSignal} signal
 */
async function run(program, emulator, signal) {
  const on = listenUntil(signal);
  let isAway = false;
  let input = new AbortController();
  signal.addEventListener("abort", () => input.abort());
  element("behind").hidden = true;
  watchAttention(() => (state() === "playing" ? pause() : (isAway = true)), () => (element("behind").hidden = false), signal);
  on(window, "focus", () => (isAway = false));
  pauseOtherTabs();

  const dos = await emulator.start(program, () => saves.readAll(), showProgress);
  const keys = new Keys(dos);
  // A layout that was chosen in SETUP does the translating.
  const keysByPlace = program.keysByPlace || /^\s*Keyboard\s*=\s*(?!us\b)\w/im.test(emulator.config);
  connectScreen(dos);
  dos.events().onSoundPush((samples) => speaker?.play(samples));
  element("reminder").textContent = program.instructions;
  element("pause").title = `Pause (${program.captureKeys.includes("Tab") ? "Shift+Tab" : "Tab"})`;

  function proceed() {
    input = new AbortController();
    connectKeyboard(keys, { ...program, keysByPlace }, pause, input.signal);
    connectMouse(dos, program.captureMouse, input.signal);
    connectTouch(keys, program.touch, input.signal);
    watchGamepads((now, before) => {
      emulator.moveStick(now);
      if (now.start && !before.start) keys.tap("Escape");
    }, input.signal);
    dos.resume();
    show("playing");
    if (isAway) pause();
    else canvas.focus({ preventScroll: true });
  }

  function pause() {
    input.abort();
    keys.releaseAll();
    emulator.moveStick(AT_REST);
    dos.pause();
    show("paused");
    if (document.hasFocus()) element("resume").focus({ preventScroll: true });
  }

  let isResuming = false;
  /** @param {string} button */
  async function resume(button) {
    if (isResuming) return;
    [isResuming, isAway] = [true, false];
    element("behind").hidden = true;
    pauseOtherTabs();
    await emulator.flush();
    // A game saves as it quits, but the player may have got further in another tab.
    if (button === "quit") saves.giveWay();
    else emulator.writeFiles((await saves.readNew()).files);
    isResuming = false;
    if (signal.aborted) return;
    proceed();
    if (button === "escape") keys.tap("Escape");
    if (button === "quit") {
      keys.tap("AltLeft", "KeyQ");
      quit(delay(QUIT_MS).then(() => ENDED));
    }
  }

  /** @type {(end: Promise<string>) => void} */
  let quit;
  const quitting = new Promise((resolve) => (quit = resolve));
  on(element("pause"), "click", pause);
  on(element("paused"), "click", (event) => resume(/** @type {Element} */ (event.target).id));
  proceed();
  return Promise.race([emulator.ending, quitting]);
}

/** @param {import("./launch.js").Program} program */
async function play(program) {
  show("loading", "Loading\u2026");
  const emulator = new Emulator((files) => saves.write(files));
  const running = new AbortController();
  try {
    speaker ??= new Speaker();
    makeRoomForTouch();
    const end = await run(program, emulator, running.signal);
    running.abort();
    // The last picture is still on its way.
    await delay(200);
    await emulator.flush();
    show(end === ENDED ? "ended" : "failed", end);
  } catch (error) {
    show("unloaded", `The game cannot start: ${error instanceof Error ? error.message : error}. Please try again.`);
  } finally {
    running.abort();
    emulator.stop();
  }
}

noticeTouch();
connectMenus();
connectFullScreen();
offerPrograms(play);
