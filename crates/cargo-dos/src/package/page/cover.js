// What the page says: the cover with its games, the progress, and notices.

import { add, element } from "./dom.js";
import { launch } from "./launch.js";

/** @typedef {"ready" | "loading" | "unloaded" | "playing" | "paused" | "ended" | "failed"} State */

export const state = () => /** @type {State} */ (document.body.dataset.state);

/** @param {State} next */
export function show(next, message = "") {
  document.body.dataset.state = next;
  element("message").textContent = message;
  element("cover").scrollTop = 0;
}

/** @param {number} fraction */
export function showProgress(fraction) {
  document.querySelector("progress")?.setAttribute("value", String(fraction));
}

/** @param {string} text An empty one takes the notice away. */
export function showNotice(text) {
  element("notice").textContent = text;
}

/** @param {(program: import("./launch.js").Program) => Promise<void>} play */
export function offerPrograms(play) {
  const { programs, setup } = launch;
  const buttons = element("buttons");
  /**
   * @param {HTMLElement} button
   * @param {import("./launch.js").Program} program
   */
  function connect(button, program) {
    button.onclick = async () => {
      await play(program);
      if (document.hasFocus()) button.focus({ preventScroll: true });
    };
  }
  for (const program of programs) {
    if (programs.length === 1) {
      connect(add(buttons, "button", "Play"), program);
      continue;
    }
    const card = add(buttons, "article");
    connect(add(card, "button", program.title), program);
    add(card, "p", program.description);
    add(card, "p", program.instructions, "about instructions");
  }
  if (setup) connect(add(buttons, "button", "Setup", "minor"), setup);
  element("cover").style.setProperty("--letters", String(document.title.length));
  // In a frame, taking the focus would take the keys from the page around it.
  if (window === top) buttons.querySelector("button")?.focus({ preventScroll: true });
}
