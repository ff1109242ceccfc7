/**
 * Asks the library. It rejects with words for the user.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} question
 * @param {AbortSignal} [signal] Stops the server's work too.
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, question, signal) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
  };
  const response = await fetch(`internal/${route}`, { signal, ...post }).catch(() => {
    signal?.throwIfAborted();
    throw new Error(
      "pencilsat does not answer. Start `pencilsat play` again; your entries are kept.",
    );
  });
  if (response.status === 413) throw new Error("that is too long: the limit is 1 MiB");
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  signal?.throwIfAborted();
  return reply;
}
