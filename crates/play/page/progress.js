// A line that counts the seconds of work.

/** In milliseconds. Work that is over by then shows nothing. */
const TICK = 500;

export class Progress {
  #pending = 0;
  #timer = 0;

  /** @param {HTMLElement} line It holds a `time`. */
  constructor(line) {
    this.line = line;
  }

  /**
   * @template T
   * @param {Promise<T>} work
   */
  async during(work) {
    const start = Date.now();
    const tick = () => {
      const seconds = Math.floor((Date.now() - start) / 1000);
      this.line.querySelector("time")?.replaceChildren(`${seconds} s`);
      this.line.hidden = false;
    };
    if (this.#pending++ === 0) this.#timer = setInterval(tick, TICK);
    try {
      return await work;
    } finally {
      if (--this.#pending === 0) {
        clearInterval(this.#timer);
        this.line.hidden = true;
      }
    }
  }
}
