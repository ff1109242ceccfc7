// Choosing a genre from cards, each with a small picture and the rules.

import { button, element, find, input, make, pictureOf, showTrouble, titleOf } from "./dom.js";
import { ask } from "./library.js";
import { recall } from "./storage.js";

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string[]} names The others that it is found by.
 * @property {string} rules
 * @property {NamedPuzzle} [example]
 * @property {() => NamedPuzzle} puzzle The one to open.
 */

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/[\s+-]+/g, " ");

/**
 * @param {Catalogue} catalogue
 * @param {(genre: string) => NamedPuzzle} firstOf
 * @param {(puzzle: NamedPuzzle) => Promise<void>} open
 */
export function offerChooser(catalogue, firstOf, open) {
  const [dialog, field] = [find("#genre-dialog", HTMLDialogElement), input("genre-search")];
  /** @type {Map<Element, NamedPuzzle>} The pictures that have yet to be drawn. */
  const blank = new Map();
  let queue = Promise.resolve();

  // One at a time, as each request of the static page would start a worker.
  const watcher = new IntersectionObserver((sightings) => {
    for (const { target } of sightings.filter(({ isIntersecting }) => isIntersecting)) {
      const example = blank.get(target);
      blank.delete(target);
      if (!example) continue;
      const draw = async () =>
        target.replaceChildren(pictureOf(await ask("picture", { puzzle: example.text })));
      queue = queue.then(draw).catch(() => void blank.set(target, example));
    }
  });

  /** @param {Card} card */
  function shown(card) {
    const picture = make("span", { class: "picture", "aria-hidden": "true" });
    const words = [make("strong", {}, titleOf(card.name)), make("span", {}, card.rules)];
    const made = make("button", { "data-genre": card.name }, picture, make("span", {}, ...words));
    made.addEventListener("click", () => {
      dialog.close();
      // The next key is meant for the board.
      button("genre").blur();
      open(card.puzzle()).catch(showTrouble);
    });
    if (card.example) blank.set(picture, card.example);
    watcher.observe(picture);
    return { ...card, made };
  }

  /** @type {(puzzle: NamedPuzzle, name: string, rules: string) => Card} */
  const lone = (puzzle, name, rules) => ({ name, names: [], rules, puzzle: () => puzzle });
  const shipped = [
    ...catalogue.genres
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map((genre) => ({
        ...genre,
        example: catalogue.examples.find(({ id }) => id === genre.name),
        puzzle: () => firstOf(genre.name),
      })),
    ...catalogue.variants.map((example) => ({
      ...lone(example, `${example.genre} + ${example.id}`, example.rules),
      example,
    })),
  ].map(shown);
  let cards = shipped;

  /** Those that have the words in a name come before those that have them in their rules. */
  function filter() {
    const words = plain(field.value).split(" ");
    const has = (/** @type {string[]} */ texts) =>
      words.every((word) => plain(texts.join(" ")).includes(word));
    const found = [
      ...cards.filter(({ name }) => plain(name) === plain(field.value.trim())),
      ...cards.filter(({ name, names }) => has([name, ...names])),
      ...cards.filter(({ name, names, rules }) => has([name, ...names, rules])),
    ];
    element("genres").replaceChildren(...new Set(found.map(({ made }) => made)));
    element("genres").scrollTop = 0;
    element("no-genre").hidden = found.length > 0;
  }

  field.addEventListener("input", filter);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    element("genres").querySelector("button")?.click();
  });
  button("genre-close").addEventListener("click", () => dialog.close());
  button("genre").addEventListener("click", () => {
    const own = (recall("recent") ?? []).filter(({ source }) => source);
    const described = own.map((puzzle) =>
      lone(puzzle, puzzle.genre, `With rules of its own: ${puzzle.id}`),
    );
    [cards, field.value] = [[...described.map(shown), ...shipped], ""];
    filter();
    dialog.showModal();
    document.dispatchEvent(new Event("dialog"));
  });
}
