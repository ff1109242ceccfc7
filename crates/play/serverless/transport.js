// Reaches the library as WebAssembly. Each request has a worker to itself, so a long one holds up
// no other, and it is stopped by ending that worker.

/** A worker never gives memory back, so one that took this many milliseconds is not used again. */
const LONG_JOB = 2000;

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

async function compile() {
  try {
    // Compiling while it loads would need a host that knows the file's type.
    const response = await fetch(new URL("pencilsat_bg.wasm", import.meta.url));
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = null;
    throw new Error(`the solver could not be loaded (${cause}). Reload the page.`, { cause });
  }
}

/**
 * @param {Job} job
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | Blob>}
 */
async function run(job, signal) {
  const module = await (compiled ??= compile());
  signal?.throwIfAborted();
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const [start, listening] = [Date.now(), new AbortController()];
  let isSound = false;
  try {
    /** @type {JobResult} */
    const result = await new Promise((resolve, reject) => {
      const lost = new Error("the solver could not be started. Reload the page.");
      const options = { signal: listening.signal };
      worker.addEventListener("message", ({ data }) => resolve(data), options);
      worker.addEventListener("error", () => reject(lost), options);
      signal?.addEventListener("abort", () => reject(signal.reason), options);
      worker.postMessage({ module, job });
    });
    if ("crash" in result)
      throw new Error(`the solver ran out of memory or failed: ${result.crash}`);
    isSound = true;
    if ("refusal" in result) throw new Error(result.refusal);
    return result.reply;
  } finally {
    listening.abort();
    if (isSound && Date.now() - start < LONG_JOB) idle.push(worker);
    else worker.terminate();
  }
}

/** @type {Send} */
export const send = async (route, body, signal) => String(await run({ route, body }, signal));

/** @type {Formula} */
export const formula = async (body, signal) =>
  /** @type {Blob} */ (await run({ route: "dimacs", body }, signal));
