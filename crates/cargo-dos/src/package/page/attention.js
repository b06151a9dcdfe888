// Notices that the player has turned away from the game.

import { listenUntil } from "./dom.js";
import { launch } from "./launch.js";

const tabs = new BroadcastChannel(`mode13 ${launch.id}`);

/** Only one tab runs at a time, so that each starts from what the last one saved. */
export const pauseOtherTabs = () => tabs.postMessage("playing");

/**
 * @param {() => void} onAway
 * @param {() => void} onOtherTab Called too, if another tab has begun to play.
 * @param {AbortSignal} signal
 */
export function watchAttention(onAway, onOtherTab, signal) {
  const on = listenUntil(signal);
  on(window, "blur", onAway);
  on(document, "visibilitychange", () => document.hidden && onAway());
  on(tabs, "message", onAway);
  on(tabs, "message", onOtherTab);
  // The browser takes Esc for these two, so the game never sees the key that was meant to pause it.
  on(document, "fullscreenchange", () => document.fullscreenElement || onAway());
  on(document, "pointerlockchange", () => document.pointerLockElement || onAway());
}
