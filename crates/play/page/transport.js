// Reaches the library in `pencilsat play`. The static page has another file of this name.

/**
 * It rejects with words for the user.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal] Stops the server's work too.
 * @returns {Promise<string>}
 */
export async function send(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(`internal/${route}`, { signal, ...post }).catch(() => {
    signal?.throwIfAborted();
    throw new Error(
      "the server does not answer. Start `pencilsat play` again; your entries are kept.",
    );
  });
  if (response.status === 413) throw new Error("that is too long: the limit is 1 MiB");
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/** @type {FormulaUrl} */
export const formulaUrl = async (puzzle, encoding) =>
  `internal/dimacs?${new URLSearchParams({ encoding, puzzle })}`;
