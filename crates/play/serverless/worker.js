// Does one job at a time, off the page's thread.

import load, { formula, handle } from "./pencilsat.js";

/** @param {Job} job */
const replyTo = ({ route, body }) =>
  route === "dimacs" ? new Blob(formula(body), { type: "text/plain" }) : handle(route, body);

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
