// Reaches the library in `pencilsat play`. The static page has another file of this name.

/**
 * It rejects with words for the user.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal] Stops the server's work too.
 */
async function post(route, body, signal) {
  const lost = () => {
    signal?.throwIfAborted();
    throw new Error(
      "the server does not answer. Start `pencilsat play` again; your entries are kept.",
    );
  };
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal };
  const response = await fetch(`internal/${route}`, request).catch(lost);
  if (response.status === 413) throw new Error("that is too long: the limit is 1 MiB");
  if (!response.ok) throw new Error(await response.text());
  return response.blob().catch(lost);
}

/** @type {Send} */
export const send = async (route, body, signal) => (await post(route, body, signal)).text();

/** @type {Formula} */
export const formula = (body, signal) => post("dimacs", body, signal);
