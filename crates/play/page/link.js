// The page's address carries the open puzzle, after a `#` so that it is not sent to the host.
// Later releases must still open these links.

import { offerDialog } from "./dialog.js";
import { button, element, input } from "./dom.js";

const VERSION = "1";

/** @param {string} puzzle */
export function putInAddress(puzzle) {
  // The version comes last, so that a link that was cut short never reads as a smaller puzzle.
  history.replaceState(null, "", `#${new URLSearchParams({ puzzle, v: VERSION })}`);
}

/** The text of the puzzle in the address, if there is one. */
export function linkedPuzzle() {
  const keys = new URLSearchParams(location.hash.slice(1));
  const [puzzle, version] = [keys.get("puzzle"), keys.get("v")];
  if (puzzle === null || version === VERSION) return puzzle;
  throw new Error(
    /^\d+$/.test(version ?? "")
      ? "the link was made by a later release"
      : `the link is cut short or damaged, as it should end in &v=${VERSION}`,
  );
}

export function offerLink() {
  const field = input("link-text");
  offerDialog("link", async () => {
    field.select();
    if (!navigator.clipboard) throw new Error("this host may not copy: press Ctrl+C");
    await navigator.clipboard.writeText(field.value);
  });
  button("link").addEventListener("click", () => {
    field.value = location.href;
    field.select();
    element("link-local").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
  });
}
