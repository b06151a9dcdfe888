// The emulator's picture.

import { canvas } from "./dom.js";

/** @param {Dos} dos */
export function connectScreen(dos) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  context.clearRect(0, 0, canvas.width, canvas.height);
  /** @type {ImageData | undefined} */
  let image;
  /** @type {{ rgb: Uint8Array, width: number, height: number } | undefined} */
  let latest;
  function draw() {
    if (!latest) return;
    const { rgb, width, height } = latest;
    latest = undefined;
    if (image?.width !== width || image.height !== height) {
      Object.assign(canvas, { width, height });
      image = context.createImageData(width, height);
      image.data.fill(255);
    }
    // Hard pixels at about their own size would drop or double the strokes of letters.
    canvas.classList.toggle("smooth", canvas.clientWidth * devicePixelRatio < 1.5 * width);
    const rgba = image.data;
    for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
      rgba[to] = rgb[from];
      rgba[to + 1] = rgb[from + 1];
      rgba[to + 2] = rgb[from + 2];
    }
    context.putImageData(image, 0, 0);
  }
  dos.events().onFrame((rgb) => {
    if (!rgb?.length) return;
    if (!latest) requestAnimationFrame(draw);
    latest = { rgb, width: dos.width(), height: dos.height() };
  });
}
