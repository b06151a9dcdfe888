// The keyboard and the mouse.
"use strict";

// The emulator's number for each place on the keyboard.
const KEYS = (() => {
  const keys = { Space: 32, Quote: 39, Semicolon: 59, Equal: 61, Backquote: 96 };
  const run = (first, names) => names.forEach((name, at) => (keys[name] = first + at));
  const each = (prefix, ends) => [...ends].map((end) => prefix + end);
  run(44, ["Comma", "Minus", "Period", "Slash"]);
  run(48, each("Digit", "0123456789"));
  run(65, each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
  run(91, ["BracketLeft", "Backslash", "BracketRight"]);
  run(256, ["Escape", "Enter", "Tab", "Backspace", "Insert", "Delete"]);
  run(262, [...each("Arrow", ["Right", "Left", "Down", "Up"]), "PageUp", "PageDown", "Home", "End"]);
  run(280, ["CapsLock", "ScrollLock", "NumLock", "PrintScreen", "Pause"]);
  run(290, each("F", [..."123456789", "10", "11", "12"]));
  run(320, each("Numpad", [..."0123456789", "Decimal", "Divide", "Multiply", "Subtract", "Add", "Enter"]));
  run(340, ["ShiftLeft", "ControlLeft", "AltLeft"]);
  run(344, ["ShiftRight", "ControlRight", "AltRight"]);
  return keys;
})();

// Sends input to `dos` until `signal` aborts.
function connectInput(dos, canvas, captureMouse, signal) {
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
  const held = new Set();
  let buttons = 0;

  function setButtons(now) {
    // Browsers and DOS agree on the bits: left, right, middle.
    for (const button of [0, 1, 2]) {
      if ((now ^ buttons) & (1 << button)) dos.sendMouseButton(button, Boolean(now & (1 << button)));
    }
    buttons = now;
  }

  function releaseAll() {
    held.forEach((key) => dos.sendKeyEvent(key, false));
    held.clear();
    setButtons(0);
  }

  on(window, "keydown", (event) => {
    // macOS sends no release for a key that is let go under Command.
    if (event.metaKey) return releaseAll();
    const key = KEYS[event.code];
    if (!key) return;
    event.preventDefault();
    // The emulated keyboard repeats by itself.
    if (event.repeat) return;
    held.add(key);
    dos.sendKeyEvent(key, true);
  });
  on(window, "keyup", (event) => {
    const key = KEYS[event.code];
    if (!held.delete(key)) return;
    event.preventDefault();
    dos.sendKeyEvent(key, false);
  });
  on(window, "blur", releaseAll);
  on(document, "visibilitychange", releaseAll);

  function point(event) {
    if (!captureMouse) {
      const box = canvas.getBoundingClientRect();
      const along = (at, start, size) => Math.min(1, Math.max(0, (at - start) / size));
      dos.sendMouseMotion(along(event.clientX, box.left, box.width), along(event.clientY, box.top, box.height));
    } else if (document.pointerLockElement) {
      dos.sendMouseRelativeMotion(event.movementX, event.movementY);
    }
    setButtons(event.buttons);
  }

  on(canvas, "pointerdown", (event) => {
    canvas.focus();
    if (!captureMouse) canvas.setPointerCapture(event.pointerId);
    else if (!document.pointerLockElement) canvas.requestPointerLock();
    point(event);
  });
  on(canvas, "pointermove", point);
  on(canvas, "pointerup", point);
  on(canvas, "pointercancel", () => setButtons(0));
  on(canvas, "contextmenu", (event) => event.preventDefault());
}
