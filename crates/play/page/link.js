// The page's address carries the open puzzle, after a `#` so that it is not sent to the host.
// Later releases must still open these links.

import { offerDialog } from "./dialog.js";
import { button, element, input, notify } from "./dom.js";

/** A link of the second version has a rule file too. */
const VERSIONS = ["1", "2"];

/** @param {Board} board */
export function putInAddress({ text: puzzle, source: rules }) {
  // The version comes last, so that a link that was cut short never reads as a smaller puzzle.
  const keys = new URLSearchParams(rules ? { rules, puzzle, v: "2" } : { puzzle, v: "1" });
  history.replaceState(history.state, "", `#${keys}`);
}

/** The puzzle in the address, if there is one. */
export function linkedPuzzle() {
  const keys = new URLSearchParams(location.hash.slice(1));
  const [text, source, version] = ["puzzle", "rules", "v"].map((key) => keys.get(key));
  if (text === null && source === null) return null;
  if (text !== null && VERSIONS.includes(version ?? "")) return { text, source };
  throw new Error(
    Number(version) > VERSIONS.length
      ? "the link was made by a later release"
      : `the link is cut short or damaged, as it should end in &v=${source === null ? 1 : 2}`,
  );
}

export function offerLink() {
  const field = input("link-text");
  offerDialog("link", async () => {
    field.select();
    if (!navigator.clipboard) throw new Error("this host may not copy: press Ctrl+C");
    await navigator.clipboard.writeText(field.value);
    notify("The link is copied.");
  });
  button("link").addEventListener("click", () => {
    field.value = location.href;
    field.select();
    element("link-local").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
  });
}
