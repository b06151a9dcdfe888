// The emulated keyboard, which has the layout of the United States. Keys are named as in
// `KeyboardEvent.code`.

/** @type {Map<string, number>} The emulator's number for each key. */
const NUMBERS = new Map(Object.entries({ Space: 32, Quote: 39, Semicolon: 59, Equal: 61, Backquote: 96 }));
/** @type {(first: number, names: string[]) => void} */
const number = (first, names) => names.forEach((name, at) => NUMBERS.set(name, first + at));
/** @type {(prefix: string, ends: Iterable<string>) => string[]} */
const each = (prefix, ends) => [...ends].map((end) => prefix + end);
number(44, ["Comma", "Minus", "Period", "Slash"]);
number(48, each("Digit", "0123456789"));
number(65, each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
number(91, ["BracketLeft", "Backslash", "BracketRight"]);
number(256, ["Escape", "Enter", "Tab", "Backspace", "Insert", "Delete"]);
number(262, [...each("Arrow", ["Right", "Left", "Down", "Up"]), "PageUp", "PageDown", "Home", "End"]);
number(280, ["CapsLock", "ScrollLock", "NumLock", "PrintScreen", "Pause"]);
number(290, each("F", [..."123456789", "10", "11", "12"]));
number(320, each("Numpad", [..."0123456789", "Decimal", "Divide", "Multiply", "Subtract", "Add", "Enter"]));
number(340, ["ShiftLeft", "ControlLeft", "AltLeft"]);
number(344, ["ShiftRight", "ControlRight", "AltRight"]);

const PLAIN = " `1234567890-=[]\\;',./";
const SHIFTED = ' ~!@#$%^&*()_+{}|:"<>?';
const SHIFTS = ["ShiftLeft", "ShiftRight"];
const CONTROLS = ["ControlLeft", "ControlRight"];
/** Under Ctrl, these end a DOS program. */
const BREAKS = ["KeyC", "ScrollLock", "Pause"];

/**
 * @typedef {object} Stroke
 * @property {string} code
 * @property {boolean} [shift] Whether Shift must be down or up for it, if that matters.
 * @property {boolean} [isAltGr] Windows reports AltGr as Ctrl too.
 */

/** @param {string} code */
export const isKey = (code) => NUMBERS.has(code);

/**
 * The stroke that types a character, or the same letter without its accent.
 * @param {string} character
 * @returns {Stroke | undefined}
 */
export function strokeFor(character) {
  if (character.length !== 1 || character === " ") return undefined;
  const letter = character.normalize("NFD")[0].toUpperCase();
  if (/^[A-Z]$/.test(letter)) return { code: `Key${letter}` };
  const shift = SHIFTED.includes(character);
  const plain = shift ? PLAIN[SHIFTED.indexOf(character)] : character;
  // A printing key's number is the code of its character.
  const found = PLAIN.includes(plain) && [...NUMBERS].find((it) => it[1] === plain.charCodeAt(0));
  return found ? { code: found[0], shift } : undefined;
}

export class Keys {
  /** @type {Map<unknown, string>} What each key, finger or button holds down. */
  #held = new Map();

  /** @param {Dos} dos */
  constructor(dos) {
    this.dos = dos;
  }

  /**
   * @param {unknown} holder
   * @param {Stroke} stroke
   */
  press(holder, { code, shift, isAltGr }) {
    this.release(holder);
    const lifted = [...(shift === false ? SHIFTS : []), ...(isAltGr || BREAKS.includes(code) ? CONTROLS : [])].filter((it) => this.#isDown(it));
    const added = shift && !SHIFTS.some((it) => this.#isDown(it)) ? [SHIFTS[0]] : [];
    this.#held.set(holder, code);
    this.#send(lifted, false);
    this.#send([...added, code], true);
    this.#send(added, false);
    this.#send(lifted, true);
  }

  /**
   * Returns whether it held a key.
   * @param {unknown} holder
   */
  release(holder) {
    const code = this.#held.get(holder);
    this.#held.delete(holder);
    if (code && !this.#isDown(code)) this.#send([code], false);
    return Boolean(code);
  }

  releaseAll() {
    for (const holder of this.#held.keys()) this.release(holder);
  }

  /** @param {string[]} codes Pressed together. */
  tap(...codes) {
    this.#send(codes, true);
    // A game that looks only at what is down needs a frame to see it.
    setTimeout(() => this.#send(codes, false), 100);
  }

  /** @param {string} code */
  #isDown(code) {
    return [...this.#held.values()].includes(code);
  }

  /**
   * @param {string[]} codes
   * @param {boolean} isDown
   */
  #send(codes, isDown) {
    for (const code of codes) this.dos.sendKeyEvent(NUMBERS.get(code) ?? 0, isDown);
  }
}
