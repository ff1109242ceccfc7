// Puzzles with no answer, or with several.

import assert from "node:assert/strict";
import { SOLVED, phone, sparse, visit } from "./visitor.js";

/** The cells that are marked as open or in conflict. */
function marked(page) {
  return page.locator("#marks div").evaluateAll((marks) =>
    marks.map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).dataset.cell ?? "margin";
    }),
  );
}

for (const [screen, options] of Object.entries({ desk: {}, phone: phone(375, 553) })) {
  visit(
    `a draft shows its open cells and both answers: ${screen}`,
    async (visitor, page) => {
      await visitor.play("A draft\nNurikabe\n2 .\n. .");
      await visitor.said("verdict", /It has more than one answer\. The answers differ in 2 cells/);
      assert.deepEqual(await marked(page), ["r1c2", "r2c1"]);
      assert.ok((await visitor.isInView("#verdict")) && (await visitor.isInView("#board")));
      await visitor.shoot(`draft-${screen}`);
      await visitor.press("First answer");
      const first = await visitor.label("r1c2");
      await visitor.press("Second answer");
      assert.notEqual(await visitor.label("r1c2"), first);
      assert.equal(await visitor.text("state"), SOLVED);

      await visitor.paste("something else");
      await visitor.press("Cancel");
      await visitor.press("Edit");
      assert.equal(await page.inputValue("#paste-text"), "A draft\nNurikabe\n2 .\n. .");
      await page.fill("#paste-text", "Nurikabe\n1 .\n. .");
      await visitor.press("Open");
      await visitor.said("verdict", "It has exactly one answer, and is easy.");
      assert.deepEqual(await marked(page), []);
    },
    options,
  );
}

visit(
  "a draft with no answer shows the clues that conflict, and no others",
  async (visitor, page) => {
    await visitor.play("kakuro\n\\ 4\\ 16\\\n\\3 . .\n\\17 . .");
    await visitor.said(
      "verdict",
      /It has no answer\. These 2 clues conflict.*16 down at r1c3, 3 across at r2c1\./,
    );
    await visitor.press("Solve");
    assert.equal(await visitor.text("remark-text"), "This puzzle has no answer.");
    assert.deepEqual(await marked(page), ["r1c3", "r2c1"]);
    assert.equal(await visitor.count("#picture .fault, #picture .at-stake, #picture .entry"), 0);
    await visitor.shoot("conflict");

    await visitor.play("nonogram\n2\n0\n\n1\n0");
    await visitor.said("verdict", /2 clues conflict/);
    assert.deepEqual(await marked(page), ["margin", "margin"]);
  },
);

visit(
  "a draft of a loop marks its open edges, and a layout names its row at fault",
  async (visitor, page) => {
    await visitor.play(sparse("slitherlink", 2, 3, { r1c1: 3 }));
    await visitor.said("verdict", /answers differ in \d+ edges/);
    assert.ok((await visitor.count("#marks .edge")) > 0);
    await visitor.shoot("open-edges");
    await visitor.play("heyawake\n. . . . .\n\na b c d e");
    await visitor.said("verdict", /r1c2 to r1c4 crosses two borders/);
    assert.ok((await marked(page)).includes("r1c2"));
  },
);
