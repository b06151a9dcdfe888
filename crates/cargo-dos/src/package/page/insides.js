// js-dos passes on neither DOSBox's joystick nor its two channels, so these reach into its memory.
//
// The numbers hold for the wdosbox.wasm whose hash js_dos.rs pins. For another, read them off
// `read_p201_timed`, `JoyStick::transform_input` and `MIXER_Mix`, which wdosbox.js.symbols names.

/** DOSBox's `stick[2]`. The second has buttons 3 and 4. */
const STICKS = [25670276, 25670340];
const [ENABLED, X, Y, BUTTONS, TRANSFORMED] = [0, 4, 8, 36, 44];

/** The mixer's output, and `MixTemp`, which is scratch space that is free once a block is mixed. */
const [LEFT, RIGHT] = [292240, 300448];

/**
 * @param {ArrayBufferLike} memory
 * @param {Stick} stick
 */
export function moveStick(memory, { x, y, fire }) {
  const view = new DataView(memory);
  for (const stick of STICKS) view.setUint8(stick + ENABLED, 1);
  view.setFloat32(STICKS[0] + X, x, true);
  view.setFloat32(STICKS[0] + Y, y, true);
  view.setUint8(STICKS[0] + TRANSFORMED, 0);
  fire.forEach((isDown, at) => view.setUint8(STICKS[at >> 1] + BUTTONS + (at & 1), Number(isDown)));
}

const [GET, OUT, L, R, STORE] = [0x20, 6, 10, 9, 0x38];
const APART = RIGHT - LEFT;
/** `*out = (l + r) * 0.5` */
const MONO = [GET, OUT, GET, L, GET, R, 0x92, 0x43, 0, 0, 0, 0x3f, 0x94, STORE, 2, 0];
/** `*out = l; *(out + APART) = r`, in as many bytes. */
const STEREO = [GET, OUT, GET, L, STORE, 2, 0, GET, OUT, GET, R, STORE, 2, 0x80 | (APART & 0x7f), 0x80 | (APART >> 7), 0];

/**
 * Changes the code so that the mixer's output is its left channel.
 * @param {Uint8Array<ArrayBuffer>} wasm
 */
export function withStereo(wasm) {
  for (let at = 0; at < wasm.length; at++) {
    if (wasm[at] === GET && wasm[at + 1] === OUT && MONO.every((byte, step) => wasm[at + step] === byte)) wasm.set(STEREO, at);
  }
  return wasm;
}

/**
 * @param {ArrayBufferLike} memory
 * @param {number} length
 */
export const rightChannel = (memory, length) => new Float32Array(memory, RIGHT, length);
