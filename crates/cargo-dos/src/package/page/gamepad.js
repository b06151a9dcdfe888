// Reads all gamepads as one stick with four buttons, and Start.

const POLL_MS = 8;
const DEAD_ZONE = 0.15;
/** Buttons of the standard mapping. */
const [START, UP, DOWN, LEFT, RIGHT] = [9, 12, 13, 14, 15];

/** @typedef {Stick & { start: boolean }} Pad */

/** @type {Pad} */
export const AT_REST = { x: 0, y: 0, fire: [false, false, false, false], start: false };

function connected() {
  try {
    return navigator.getGamepads().filter((it) => it !== null);
  } catch {
    // The page around the frame may forbid them.
    return [];
  }
}

/** @returns {Pad} */
function read() {
  const pads = connected();
  /** @param {number} button */
  const isDown = (button) => pads.some((it) => (button < 4 || it.mapping === "standard") && it.buttons[button]?.pressed);
  /** @type {(axis: number, less: number, more: number) => number} */
  const tilt = (axis, less, more) =>
    Number(isDown(more)) - Number(isDown(less)) || (pads.map((it) => it.axes[axis]).find((it) => Math.abs(it) > DEAD_ZONE) ?? 0);
  return { x: tilt(0, LEFT, RIGHT), y: tilt(1, UP, DOWN), fire: [0, 1, 2, 3].map(isDown), start: isDown(START) };
}

/**
 * @param {(now: Pad, before: Pad) => void} onChange
 * @param {AbortSignal} [signal]
 */
export function watchGamepads(onChange, signal) {
  let before = AT_REST;
  const timer = setInterval(() => {
    const now = read();
    if (JSON.stringify(now) !== JSON.stringify(before)) onChange(now, before);
    before = now;
  }, POLL_MS);
  signal?.addEventListener("abort", () => clearInterval(timer));
}
