// The mouse, and a finger on the picture in its place.

import { canvas, listenUntil } from "./dom.js";

/** In pixels: a finger that moves less has tapped. */
const TAP_SLOP = 10;
const CLICK_MS = 100;

/**
 * @param {Dos} dos
 * @param {boolean} isCaptured Whether the game reads motion and not position.
 * @param {AbortSignal} signal
 */
export function connectMouse(dos, isCaptured, signal) {
  const on = listenUntil(signal);
  let buttons = 0;
  let finger = { x: 0, y: 0, travel: 0 };

  /** @param {number} now */
  function setButtons(now) {
    // Browsers and DOS agree on the bits: left, right, middle.
    for (const button of [0, 1, 2]) {
      if ((now ^ buttons) & (1 << button)) dos.sendMouseButton(button, Boolean(now & (1 << button)));
    }
    buttons = now;
  }

  /** @param {PointerEvent} event */
  function swipe({ type, clientX: x, clientY: y }) {
    if (type === "pointerdown") finger = { x, y, travel: 0 };
    dos.sendMouseRelativeMotion(x - finger.x, y - finger.y);
    finger = { x, y, travel: finger.travel + Math.hypot(x - finger.x, y - finger.y) };
    if (type !== "pointerup" || finger.travel > TAP_SLOP) return;
    setButtons(1);
    setTimeout(setButtons, CLICK_MS, 0);
  }

  /** @param {PointerEvent} event */
  function point(event) {
    if (!isCaptured) {
      const box = canvas.getBoundingClientRect();
      /** @param {number} fraction */
      const within = (fraction) => Math.min(1, Math.max(0, fraction));
      dos.sendMouseMotion(within((event.clientX - box.left) / box.width), within((event.clientY - box.top) / box.height));
    } else if (event.pointerType === "touch") {
      return swipe(event);
    } else if (document.pointerLockElement) {
      dos.sendMouseRelativeMotion(event.movementX, event.movementY);
    }
    setButtons(event.buttons);
  }

  on(canvas, "pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
    if (!isCaptured) canvas.setPointerCapture(event.pointerId);
    else if (event.pointerType !== "touch" && !document.pointerLockElement) canvas.requestPointerLock();
    point(event);
  });
  on(canvas, "pointermove", point);
  on(canvas, "pointerup", point);
  on(canvas, "pointercancel", () => setButtons(0));
  on(canvas, "contextmenu", (event) => event.preventDefault());
  signal.addEventListener("abort", () => {
    setButtons(0);
    document.exitPointerLock?.();
  });
}
