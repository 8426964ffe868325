/**
 * Named signals, each with one typed value.
 * @template Signals
 */
export class Emitter {
  /** @type {Map<keyof Signals, ((value: any) => void)[]>} */
  #listeners = new Map();

  /**
   * Returns a function that stops the listening.
   * @template {keyof Signals} Name
   * @param {Name} name @param {(value: Signals[Name]) => void} listener
   */
  on(name, listener) {
    const current = () => this.#listeners.get(name) ?? [];
    this.#listeners.set(name, [...current(), listener]);
    return () => void this.#listeners.set(name, current().filter((other) => other !== listener));
  }

  /**
   * A listener that throws is reported as uncaught, and does not keep the others from running.
   * @template {keyof Signals} Name
   * @param {Name} name @param {Signals[Name]} value
   */
  emit(name, value) {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(value);
      } catch (error) {
        queueMicrotask(() => { throw error; });
      }
    }
  }
}
