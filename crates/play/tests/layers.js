// One genre of each kind of layer, played to the end in each way.

import assert from "node:assert/strict";
import { SOLVED, phone, visit } from "./visitor.js";

const KINDS = {
  kurodoko: ["shade"],
  futoshiki: ["number"],
  "easy-as-abc": ["number"],
  nanro: ["number"],
  slant: ["symbol"],
  shakashaka: ["symbol"],
  hourglass: ["pick"],
  "simple-loop": ["line"],
  hashi: ["bridge"],
  shikaku: ["wall"],
  "grand-tour": ["fence"],
  yajilin: ["shade", "line"],
};
const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** What has to be entered: for each slot that is not to stay blank, where it is and how many taps it takes. */
async function moves(page) {
  const { board, answer } = await page.evaluate(async () => {
    const { ask } = await import("./library.js");
    const text = document.querySelector("#text").textContent;
    return { board: await ask("open", { text }), answer: await ask("answer", { puzzle: text }) };
  });
  return board.slots.flatMap(({ kind, cells, border, given, least, has_blank }, slot) => {
    const value = answer[slot];
    const [first, last] = [kind === "pick" ? cells[value - 1] : cells[0], cells.at(-1)].map(
      (at) => board.cells[at],
    );
    const isEdge = !["shade", "number", "symbol", "pick"].includes(kind);
    const move = {
      kind,
      ...first,
      name: `r${first.row + 1}c${first.col + 1}`,
      way: isEdge ? (border ?? (first.row === last.row ? "right" : "down")) : null,
      taps: kind === "number" || kind === "pick" ? 1 : value - least + !has_blank,
      symbol: board.symbols?.[value] ?? { word: `${value}`, name: `${value}` },
    };
    return given !== null || (has_blank && value === 0) ? [] : [move];
  });
}

async function byPointer(visitor, { kind, name, way, taps, symbol }, tap) {
  const point = await visitor.point(name, ...(STEPS[way] ?? [0, 0]).map((step) => 0.45 * step));
  for (let count = 0; count < taps; count++) await tap(point);
  if (kind === "number") await visitor.press(symbol.name);
}

async function byKeys(visitor, { kind, name, row, col, way, taps, symbol }) {
  const cursor = () =>
    visitor.page.locator("#cells [aria-selected=true]").getAttribute("data-cell");
  // Where no edge is played, Shift keeps an arrow from skipping clues.
  const shift = (await visitor.page.locator("#cells.edges").count()) ? "" : "Shift+";
  for (let at = await cursor(); at !== name; at = await cursor()) {
    const [down, right] = at.match(/\d+/g).map((own, axis) => [row, col][axis] + 1 - own);
    await visitor.type(
      `${shift}Arrow${down ? (down > 0 ? "Down" : "Up") : right > 0 ? "Right" : "Left"}`,
    );
  }
  const key = way ? `Shift+Arrow${way[0].toUpperCase()}${way.slice(1)}` : "Space";
  await visitor.type(
    kind === "number" ? [...symbol.word].join(" ") : Array(taps).fill(key).join(" "),
  );
}

const PLAYERS = {
  mouse: (visitor, move) => byPointer(visitor, move, (point) => visitor.page.mouse.click(...point)),
  touch: (visitor, move) => byPointer(visitor, move, (point) => visitor.tap(point)),
  keys: byKeys,
};

for (const [means, play] of Object.entries(PLAYERS)) {
  visit(
    `each kind of layer is played to the end by ${means}`,
    async (visitor, page) => {
      for (const [genre, kinds] of Object.entries(KINDS)) {
        await visitor.choose(genre);
        await page.locator("#cells [aria-selected=true]").focus();
        const all = await moves(page);
        assert.deepEqual([...new Set(all.map(({ kind }) => kind))].sort(), kinds.toSorted(), genre);
        for (const move of all) await play(visitor, move);
        assert.equal(await visitor.text("state"), SOLVED, genre);
      }
    },
    means === "touch" ? phone(390, 740) : {},
  );
}

visit("a drag adds a bridge, then a second, and then takes both out", async (visitor) => {
  await visitor.play("hashi\n2 . . 2");
  for (const expected of [/, bridge right/, /, 2 bridges right/, /circle$/]) {
    await visitor.drag("r1c1", "r1c4");
    assert.match(await visitor.label("r1c1"), expected);
  }
});

visit("genres are found by a name or by their rules, and variants too", async (visitor, page) => {
  await page.click("#genre");
  const found = async (words) => {
    await page.fill("#genre-search", words);
    return page.locator("#genres button").evaluateAll((all) => all.map((own) => own.dataset.genre));
  };
  await page.waitForSelector("#genres [data-genre=akari] svg");
  await visitor.shoot("chooser");
  assert.deepEqual(await found("light up"), ["akari"]);
  assert.ok((await found("futon")).includes("shugaku"));
  assert.deepEqual([await found("qqq"), await page.isVisible("#no-genre")], [[], true]);
  await found("sudoku anti knight");
  await visitor.type("Enter");
  await visitor.said("text", /^sudoku \+ anti-knight/);
  await visitor.press("Solve");
  assert.equal(await visitor.text("state"), SOLVED);
});
