// What `cargo dos package` wrote into the page.

/**
 * @typedef {object} Program
 * @property {string} name Without `.EXE`.
 * @property {string} title
 * @property {string} description
 * @property {string} instructions
 * @property {string} config For DOSBox, up to the lines that start the program.
 * @property {string} configFile Where SETUP keeps the keyboard's layout.
 * @property {boolean} captureMouse
 * @property {string[]} captureKeys
 * @property {boolean} keysByPlace
 * @property {{ pad: string[], diagonals: boolean, buttons: { key: string, label: string }[] }} touch
 */

/** @typedef {{ url: string, bytes: number, crc: number }} Download */

/**
 * @type {{
 *   id: string,
 *   programs: Program[],
 *   setup: Program | null,
 *   downloads: Record<"bundle" | "client" | "script" | "wasm", Download>,
 * }}
 */
export const launch = JSON.parse(document.body.dataset.launch ?? "");
