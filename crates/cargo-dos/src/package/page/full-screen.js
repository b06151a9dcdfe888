// The full-screen button.

import { state } from "./cover.js";
import { canvas, element } from "./dom.js";

export function connectFullScreen() {
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").onclick = async () => {
    if (state() === "playing") canvas.focus({ preventScroll: true });
    if (document.fullscreenElement) return document.exitFullscreen();
    await document.documentElement.requestFullscreen();
    // Where it can be had, Esc goes to the game, and holding it leaves full screen.
    navigator.keyboard?.lock(["Escape"]).catch(() => {});
  };
}
