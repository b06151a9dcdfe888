// The player's keyboard: which keys are the game's, and which of its keys they are.

import { listenUntil } from "./dom.js";
import { isKey, strokeFor } from "./keys.js";

const BROWSERS_KEYS = ["Tab", "F5", "F11", "F12"];
/** Many games fire with Ctrl, so only these go with it to the browser. */
const BROWSERS_WITH_CTRL = ["l", "n", "t", "+", "=", "-", "0"];

/**
 * @param {KeyboardEvent} event
 * @param {string[]} captured
 */
function isBrowsers({ code, key, ctrlKey, altKey, shiftKey }, captured) {
  if (code === "Tab" && (shiftKey || ctrlKey || altKey)) return true;
  if (ctrlKey && !altKey && BROWSERS_WITH_CTRL.includes(key.toLowerCase())) return true;
  return BROWSERS_KEYS.includes(code) && !captured.includes(code);
}

/**
 * @param {import("./keys.js").Keys} keys
 * @param {{ captureKeys: string[], keysByPlace: boolean }} settings
 * @param {() => void} pause
 * @param {AbortSignal} signal
 */
export function connectKeyboard(keys, { captureKeys, keysByPlace }, pause, signal) {
  const on = listenUntil(signal);
  on(window, "keydown", (event) => {
    const { code, key } = event;
    // macOS sends no release for a key that is let go under Command.
    if (event.metaKey) return keys.releaseAll();
    if (isBrowsers(event, captureKeys)) {
      if (code !== "Tab") return;
      // This Tab puts the focus on Resume, and the next ones move on from there.
      if (!event.ctrlKey && !event.altKey) event.preventDefault();
      return pause();
    }
    const isTyping = !keysByPlace && !code.startsWith("Numpad");
    // These only change what another key types.
    if (isTyping && (key === "AltGraph" || key === "Dead")) return;
    const typed = isTyping ? strokeFor(key) : undefined;
    if (!typed && !isKey(code)) return;
    event.preventDefault();
    // The emulated keyboard repeats by itself.
    if (!event.repeat) keys.press(code, typed ? { ...typed, isAltGr: event.getModifierState("AltGraph") } : { code });
  });
  on(window, "keyup", (event) => {
    if (keys.release(event.code)) event.preventDefault();
  });
}
