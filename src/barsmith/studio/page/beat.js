// Plays syllables over a click and a simple beat, through Web Audio.

export const STEPS = 16;
export const STEPS_IN_BEAT = 4;
const KICKS = [0, 8, 10];
const SNARES = [4, 12];
const SYLLABLES = [[262, 0.22], [392, 0.5], [330, 0.35]]; // Hz and gain, by stress
const LOOK_AHEAD = 0.25; // seconds of sound that are queued, so that typing cannot make it stumble
const STALL = 2; // seconds behind, as after sleep, past which it does not catch up
const TICK = 25; // ms

export class Beat {
  #audio = new AudioContext();
  #noise = this.#audio.createBuffer(1, this.#audio.sampleRate / 5, this.#audio.sampleRate);
  #timer;

  /**
   * Starts with a bar of clicks. For each later step, `next` gives the `stress` of its syllable, if
   * it has one, and what to `show` as it sounds.
   */
  constructor(tempo, next) {
    this.#noise.copyToChannel(Float32Array.from({ length: this.#noise.length }, () => Math.random() * 2 - 1), 0);
    let [count, time] = [0, LOOK_AHEAD];
    this.#timer = setInterval(() => {
      const now = this.#audio.currentTime;
      if (time < now - STALL) time = now;
      for (; time < now + LOOK_AHEAD; time += 60 / tempo() / STEPS_IN_BEAT) {
        const step = count % STEPS;
        if (step % STEPS_IN_BEAT === 0) this.#tone(time, "square", step ? 1200 : 1800, 0.04, 0.03);
        if (count++ < STEPS) continue;
        const { stress, show } = next(step);
        this.#play(time, step, stress);
        setTimeout(() => this.#timer && show(), (time - now) * 1000);
      }
    }, TICK);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#audio.close();
  }

  #play(time, step, stress) {
    if (KICKS.includes(step)) this.#tone(time, "sine", 130, 0.45, 0.25).frequency.exponentialRampToValueAtTime(45, time + 0.12);
    if (SNARES.includes(step)) this.#sound(new AudioBufferSourceNode(this.#audio, { buffer: this.#noise }), time, 0.18, 0.15);
    if (stress !== undefined) this.#tone(time, "triangle", ...SYLLABLES[stress], 0.2);
  }

  #tone(time, type, frequency, gain, length) {
    const oscillator = new OscillatorNode(this.#audio, { type });
    oscillator.frequency.setValueAtTime(frequency, time);
    return this.#sound(oscillator, time, gain, length);
  }

  #sound(source, time, gain, length) {
    const envelope = new GainNode(this.#audio);
    envelope.gain.setValueAtTime(gain, time).exponentialRampToValueAtTime(0.001, time + length);
    source.connect(envelope).connect(this.#audio.destination);
    source.start(time);
    source.stop(time + length);
    return source;
  }
}
