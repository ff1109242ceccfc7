// Writing a genre in the page.

import assert from "node:assert/strict";
import axe from "axe-core";
import { SOLVED, phone, visit } from "./visitor.js";

const ROOKS = `"""Shade one cell in each row and column, but no cross."""
genre("rooks")
cross = clues(["x"])
rook = answer(cells, SHADE)
for house in rows + columns:
    rule("one-rook", sum(rook[c] for c in house) == 1, f"{house} has one rook")
for c in cells:
    rule("crossed", not (cross[c] and rook[c]), f"{c} is not shaded")
`;

async function begin(visitor) {
  if (!(await visitor.page.isVisible("#write"))) await visitor.press("Menu");
  await visitor.press("Rules");
  await visitor.page.waitForSelector(".CodeMirror .cm-keyword");
  await visitor.settle();
}

async function write(visitor, text) {
  await visitor.page.click(".CodeMirror");
  await visitor.type("Control+a");
  await visitor.page.keyboard.insertText(text);
}

const written = (page) => page.locator(".CodeMirror").evaluate((box) => box.CodeMirror.getValue());
const link = (visitor, rules, puzzle) =>
  `${visitor.url}#${new URLSearchParams({ rules, puzzle, v: 2 })}`;

visit("a genre is written, mended, set, generated, downloaded and sent", async (visitor, page) => {
  await begin(visitor);
  assert.match(await written(page), /genre\("kakuro"/);
  await write(visitor, ROOKS.replace("rook[c] for", "rok[c] for"));
  await visitor.said("draft-fault", /^Line 6: .*rok/);
  assert.equal(await page.textContent(".CodeMirror .at-fault"), "rok");
  assert.ok(await page.isHidden("#verdict"));
  await visitor.shoot("rules-fault");
  await page.reload();
  await visitor.said("draft-fault", /^Line 6/);

  await write(visitor, ROOKS);
  await page.fill("#blank-size", "2x2");
  await visitor.press("Blank board");
  await visitor.said("verdict", "more than one answer");
  await page.waitForSelector("#answers svg");
  await visitor.said("formula-size", /has \d+ variables and \d+ clauses/);
  await visitor.shoot("rules-two-answers");
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);
  await visitor.press("Place clues");
  await visitor.cell("r1c1").click();
  await visitor.said("verdict", "exactly one answer");
  await visitor.cell("r1c2").click();
  await visitor.said("verdict", /no answer.*row 1 has one rook/);
  await visitor.cell("r1c2").click();
  await visitor.said("verdict", "exactly one answer");
  assert.equal(await page.inputValue("#draft-puzzle"), "rooks\nx .\n. .\n");
  const { text } = await visitor.download(page.locator("#sizes button").first());
  assert.match(text, /one-rook[^]*^p cnf/m);

  await visitor.press("Generate a puzzle");
  await page.fill("#generate-size", "4x4");
  await visitor.press("Generate");
  await page.waitForSelector("[data-cell=r4c4]");
  await visitor.said("verdict", "exactly one answer");
  await visitor.press("Send a link");
  const other = await visitor.openTab(await page.inputValue("#link-text"));
  assert.equal(await other.text("text"), await page.inputValue("#draft-puzzle"));
  await other.press("Solve");
  assert.equal(await other.text("state"), SOLVED);
  await visitor.reload();
  assert.equal(await written(page), ROOKS);
});

visit("clues go on every kind of place", async (visitor, page) => {
  await begin(visitor);
  await write(
    visitor,
    `genre("all")\nclues(COUNTS)\nmargins(COUNTS, sides=4)\nclues(COUNTS, on=points, name="dots")
clues(["x"], on=edges, name="bars")\nregions()\npaths("thermometer")\nshaded = answer(cells, SHADE)
rule("none", not any(shaded.values()), "nothing is shaded")\n`,
  );
  await page.fill("#blank-size", "2x2");
  await visitor.press("Blank board");
  await visitor.press("Place clues");
  for (const [layer, clue, label] of [
    ["clues in cells", "7", /clue 7/],
    ["clues at the bottom", "3", /clue at the bottom 3/],
    ["clues on points", "2", /clue 2 at the bottom right/],
    ["clues on edges", "x", /x right/],
    ["rooms", null, /border right/],
    ["all", null, /cell 1 of thermometer/],
  ]) {
    await page.selectOption("#place-layer", layer);
    if (clue) await page.fill("#place-clue", clue);
    await page.mouse.click(...(await visitor.point("r1c1", 0.4, 0.2)));
    await visitor.cell("r1c1").and(page.getByLabel(label)).waitFor();
  }
});

visit(
  "a variant is begun on a phone, and the user's own file outlasts a link",
  async (visitor, page) => {
    await begin(visitor);
    await page.selectOption("#start", "extend:sudoku");
    await visitor.said("text", /^my-sudoku/);
    await write(
      visitor,
      `${await written(page)}rule("corner", number[cells[0]] == 0, "it is 0")\n`,
    );
    await visitor.said("verdict", /no answer.*it is 0/);
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= visualViewport.width));
    await visitor.shoot("rules-phone");

    const other = await visitor.openTab(link(visitor, ROOKS, "rooks\nx .\n. ."));
    await begin(other);
    assert.equal(await written(other.page), ROOKS);
    await other.page.selectOption("#start", { index: 1 });
    await other.said("text", /^my-sudoku/);
  },
  phone(375, 700),
);

visit("a link's words stay text, and its rules can be stopped", async (visitor, page) => {
  const markup = "<img/src=x>";
  const rules = ROOKS.replace("but no cross", markup)
    .replace('["x"]', `[symbol("x", "a ${markup}'\\" b", "○"), "${markup}"]`)
    .replace("has one rook", markup);
  const other = await visitor.openTab(link(visitor, rules, `rooks\nx x\n. ${markup}`));
  await other.said("verdict", markup);
  assert.ok((await other.page.textContent("#table .rules")).includes(markup));
  assert.equal(await other.count("img, parsererror"), 0);

  const endless = `${ROOKS}for a in range(10**9):\n    pass\n`;
  await page.evaluate(
    (address) => void (location.href = address),
    link(visitor, endless, "rooks\n."),
  );
  await page.locator("#trouble:not(:empty), #work:not([hidden])").waitFor();
  if (await page.isVisible("#stop"))
    await page.evaluate(() => document.querySelector("#stop").click());
  await visitor.said("trouble", /not the link's puzzle.*(stopped|steps)/);
});
