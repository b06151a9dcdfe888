// The emulator's sound.

export class Speaker {
  // The mixer's rate. At any other, the joins between blocks would click.
  static RATE = 44100;
  // In samples: how far ahead sound is queued after a gap, and at most.
  static LEAD = 3072;
  static MOST = 11025;

  // Browsers allow sound only if this is called during a click.
  constructor() {
    this.context = new AudioContext({ sampleRate: Speaker.RATE });
    this.next = 0;
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.context.resume());
  }

  /** @param {Float32Array<ArrayBuffer>} samples All of the left channel, and then the right. */
  play(samples) {
    if (samples.length === 0 || this.context.state !== "running") return;
    const now = Math.ceil(this.context.currentTime * Speaker.RATE);
    if (this.next <= now) this.next = now + Speaker.LEAD;
    if (this.next > now + Speaker.MOST) return;
    const length = samples.length / 2;
    const buffer = this.context.createBuffer(2, length, Speaker.RATE);
    buffer.copyToChannel(samples.subarray(0, length), 0);
    buffer.copyToChannel(samples.subarray(length), 1);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.next / Speaker.RATE);
    this.next += length;
  }
}
