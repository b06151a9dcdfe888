// Finding and making the page's elements.

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Appends an element. Its text is never read as markup.
 * @param {Element} parent
 * @param {string} tag
 */
export function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

/**
 * A function that adds listeners, which last until `signal` aborts.
 * @param {AbortSignal} signal
 * @returns {<T extends keyof Events>(target: EventTarget, type: T, handler: (event: Events[T]) => void) => void}
 */
export function listenUntil(signal) {
  return (target, type, handler) => target.addEventListener(type, /** @type {EventListener} */ (handler), { signal });
}

/** @typedef {WindowEventMap & DocumentEventMap} Events */

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
