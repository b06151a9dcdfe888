// The keys on a touch screen: a pad, the game's buttons, and letters for a name.

import { add, element, listenUntil } from "./dom.js";
import { strokeFor } from "./keys.js";

/** @typedef {import("./keys.js").Keys} Keys */

const ROWS = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm."];
/** As a share of the pad's width. */
const DEAD_ZONE = 0.1;

/** Shows the controls while the player uses fingers, and not keys. */
export function noticeTouch() {
  const { classList } = document.body;
  classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  // Once the tap is over, so that nothing moves under the finger.
  addEventListener("pointerup", (event) => event.pointerType === "touch" && setTimeout(() => classList.add("touch")));
  addEventListener("keydown", (event) => /^(Key|Arrow)/.test(event.code) && classList.remove("touch"));
}

/**
 * @param {Keys} keys
 * @param {import("./launch.js").Program["touch"]} layout
 * @param {AbortSignal} signal
 */
export function connectTouch(keys, { pad, diagonals, buttons }, signal) {
  const on = listenUntil(signal);

  /**
   * Follows a finger from where it lands until it lifts, when `onChange` gets nothing.
   * @param {HTMLElement} target
   * @param {(event?: PointerEvent) => void} onChange
   */
  function follow(target, onChange) {
    /** @type {number | undefined} */
    let finger;
    on(target, "pointerdown", (event) => {
      finger = event.pointerId;
      target.setPointerCapture(finger);
      onChange(event);
    });
    on(target, "pointermove", (event) => event.pointerId === finger && onChange(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      on(target, type, (event) => {
        if (event.pointerId !== finger) return;
        finger = undefined;
        onChange();
      });
    }
    on(target, "contextmenu", (event) => event.preventDefault());
    // The focus stays with the game.
    on(target, "mousedown", (event) => event.preventDefault());
  }

  /**
   * @param {Element} holder
   * @param {import("./keys.js").Stroke | false | undefined} stroke
   */
  function hold(holder, stroke) {
    if (!stroke) keys.release(holder);
    else if (!holder.classList.contains("held")) keys.press(holder, stroke);
    holder.classList.toggle("held", Boolean(stroke));
  }

  /**
   * @param {HTMLElement} button
   * @param {() => import("./keys.js").Stroke | undefined} stroke
   */
  function connectKey(button, stroke) {
    button.tabIndex = -1;
    follow(button, (event) => hold(button, event && stroke()));
  }

  // The arrows are right, down, left and up, as angles go.
  const arrows = [...element("pad").children];
  element("pad").hidden = pad.length === 0;
  follow(element("pad"), (event) => {
    const box = element("pad").getBoundingClientRect();
    const [x, y] = event ? [(event.clientX - box.x) / box.width - 0.5, (event.clientY - box.y) / box.height - 0.5] : [0, 0];
    const length = Math.hypot(x, y);
    // A straight direction gets twice the angle of a diagonal.
    const least = diagonals ? 0.5 : Math.SQRT1_2;
    [x, y, -x, -y].forEach((along, at) => hold(arrows[at], length > DEAD_ZONE && along / length > least && { code: pad[at] }));
  });

  for (const { key, label } of buttons) connectKey(add(element("actions"), "button", label), () => ({ code: key }));
  connectKey(element("touch-escape"), () => ({ code: "Escape" }));

  const rows = ROWS.map(() => add(element("letters"), "div"));
  const shift = add(rows[3], "button", "\u21e7");
  shift.ariaLabel = "Shift";
  follow(shift, (event) => event?.type === "pointerdown" && shift.classList.toggle("held"));
  ROWS.forEach((characters, row) => {
    for (const character of characters) {
      connectKey(add(rows[row], "button", character), () => {
        const stroke = strokeFor(character);
        const isShifted = shift.classList.contains("held");
        shift.classList.remove("held");
        return stroke && { ...stroke, shift: isShifted };
      });
    }
  });
  connectKey(add(rows[1], "button", "\u232b"), () => ({ code: "Backspace" }));
  connectKey(add(rows[2], "button", "Enter", "wide"), () => ({ code: "Enter" }));
  connectKey(add(rows[3], "button", "Space", "wide"), () => ({ code: "Space" }));

  /** @param {boolean} isTyping */
  const setTyping = (isTyping) => (element("type").ariaPressed = String(document.body.classList.toggle("typing", isTyping)));
  follow(element("type"), (event) => event?.type === "pointerdown" && setTyping(element("type").ariaPressed !== "true"));

  signal.addEventListener("abort", () => {
    setTyping(false);
    for (const id of ["actions", "letters"]) element(id).replaceChildren();
    for (const held of document.querySelectorAll(".held")) held.classList.remove("held");
  });
}
