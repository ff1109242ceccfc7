// Does one job at a time, off the page's thread.

import load, { formula, handle } from "./pencilsat.js";

/** @param {Job} job */
const replyTo = (job) =>
  "route" in job
    ? handle(job.route, job.body)
    : new Blob(formula(job.puzzle, job.encoding), { type: "text/plain" });

/** @param {MessageEvent<{ module: WebAssembly.Module, job: Job }>} message */
async function work({ data: { module, job } }) {
  /** @type {JobResult} */
  let result;
  try {
    await load({ module_or_path: module });
    result = { reply: replyTo(job) };
  } catch (error) {
    result = typeof error === "string" ? { refusal: error } : { crash: String(error) };
  }
  postMessage(result);
}

addEventListener("message", work);
