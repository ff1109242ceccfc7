// Asking the library. Work that may take long shows that it goes on, and can be stopped.

import { button, element, notify } from "./dom.js";
import { Progress } from "./progress.js";
import { send } from "./transport.js";

const progress = new Progress(element("work"));
let stop = new AbortController();
button("stop").addEventListener("click", () => {
  stop.abort();
  stop = new AbortController();
  notify("Stopped.");
});

/**
 * It rejects with words for the user.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} question
 * @param {AbortSignal} [signal] Stops the work.
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, question, signal) {
  const reply = await send(route, JSON.stringify(question), signal);
  signal?.throwIfAborted();
  return JSON.parse(reply);
}

/**
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @param {AbortSignal} signal Stops it, and so does the Stop button.
 */
export const stoppable = (work, signal) =>
  progress.during(work(AbortSignal.any([signal, stop.signal])));

/**
 * The same as `ask`, for a route that searches.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} question
 * @param {AbortSignal} signal
 */
export const search = (route, question, signal) =>
  stoppable((signal) => ask(route, question, signal), signal);
