// Works the cover's and the pause's buttons by keys and gamepad, and keeps those keys from
// scrolling the page around the frame.

import { state } from "./cover.js";
import { element } from "./dom.js";
import { watchGamepads } from "./gamepad.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** @type {Record<string, number>} In screens. */
const SCROLLS = { PageUp: -0.8, PageDown: 0.8, Home: -1000, End: 1000 };

const panel = () => element(state() === "paused" ? "paused" : "cover");

/** @param {number} step */
function moveFocus(step) {
  const buttons = [...panel().querySelectorAll("button")];
  const at = buttons.findIndex((it) => it === document.activeElement);
  const next = buttons.at(at < 0 ? 0 : (at + step) % buttons.length);
  if (!next || state() === "loading") return undefined;
  next.focus({ preventScroll: true });
  // `scrollIntoView` would move the outer page too.
  const { top, bottom } = next.getBoundingClientRect();
  panel().scrollBy(0, Math.min(top - 8, Math.max(0, bottom + 8 - innerHeight)));
  return next;
}

export function connectMenus() {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (state() === "playing" || event.ctrlKey || event.altKey || event.metaKey) return;
    if (key in STEPS) moveFocus(STEPS[key]);
    else if (key in SCROLLS) panel().scrollBy(0, SCROLLS[key] * innerHeight);
    else if (key !== " " && key !== "Enter") return;
    // A key that is still held from the game must not start it again.
    else if (!event.repeat && target instanceof Element && target.matches("button, a[href]")) return;
    event.preventDefault();
  });
  watchGamepads((now, before) => {
    if (state() === "playing") return;
    const step = Math.sign(Math.round(now.x + now.y));
    if (step && step !== Math.sign(Math.round(before.x + before.y))) moveFocus(step);
    // On release, so that the game does not get the press too.
    if (before.fire[0] && !now.fire[0]) moveFocus(0)?.click();
  });
}
