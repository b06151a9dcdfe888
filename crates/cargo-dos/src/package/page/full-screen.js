// Full screen, and its button.

import { state } from "./cover.js";
import { canvas, element } from "./dom.js";

async function enter() {
  try {
    await document.documentElement.requestFullscreen();
    // Where it can be had, Esc goes to the game, and holding it leaves full screen.
    await navigator.keyboard?.lock(["Escape"]);
  } catch {
    // The game plays without either.
  }
}

/** A frame has no room for touch controls beside the picture. Call it during a tap. */
export function makeRoomForTouch() {
  if (window !== top && document.body.classList.contains("touch")) void enter();
}

export function connectFullScreen() {
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").onclick = () => {
    if (state() === "playing") canvas.focus({ preventScroll: true });
    return document.fullscreenElement ? document.exitFullscreen() : enter();
  };
}
