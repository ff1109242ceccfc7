// Hint, Step, Run and Solve.

import assert from "node:assert/strict";
import { command } from "./hosts.js";
import { KAKURO, NURIKABE, SOLVED, phone, sparse, visit } from "./visitor.js";

visit("a hint names the next cell, or the mistake", async (visitor) => {
  await visitor.play(NURIKABE);
  await visitor.cell("r1c2").click();
  await visitor.press("Hint");
  assert.equal(await visitor.text("remark-text"), "There is a mistake: in fact r1c2 is unshaded.");
  await visitor.press("Erase it");
  await visitor.press("Hint");
  assert.match(await visitor.text("remark-text"), /so r\dc\d.* shaded\.$/);
  assert.deepEqual(
    [await visitor.count("#picture .at-stake"), await visitor.count("#picture .shaded")],
    [1, 0],
  );
  await visitor.press("Fill it in");
  assert.equal(await visitor.count("#picture .shaded"), 1);
});

visit("the solver steps, runs, pauses and ends as `explain` does", async (visitor, page) => {
  const { steps, propagation } = JSON.parse(
    command("explain", "--first", "--json", "examples/puzzles/kakuro.txt"),
  );
  for (const step of steps.slice(0, 3)) {
    await visitor.press("Step");
    assert.equal(await visitor.text("remark-text"), step.text);
  }
  const [{ slot, values }] = steps[2].changes;
  assert.match(await visitor.label(slot), new RegExp(`${values.join(" ")}$`));
  await visitor.shoot("stepping");
  await visitor.reload();
  await visitor.press("Step");
  assert.equal(await visitor.text("remark-text"), steps[3].text);

  await visitor.press("Run");
  const deductions = steps.slice(0, 6).flatMap((step) => step.changes).length;
  await page.waitForFunction(
    (least) => document.querySelector("#deductions").textContent >= least,
    deductions,
  );
  await visitor.press("Pause");
  assert.equal(await visitor.text("state"), "");
  await visitor.press("Solve");
  assert.equal(await visitor.text("state"), SOLVED);
  assert.deepEqual(await visitor.counts(), [
    propagation.deductions,
    propagation.guesses,
    propagation.backtracks,
  ]);
  await visitor.press("Reset");
  assert.deepEqual([await visitor.counts(), await visitor.label(slot)], [[0, 0, 0], "open"]);

  await visitor.play("nurikabe\n2 .\n. .");
  await page.fill("#speed", "6");
  await visitor.press("Run");
  assert.equal(await visitor.text("state"), SOLVED);
  assert.equal((await visitor.counts())[1], 1);
});

visit("Solve gets past a mistake, and says when there is no answer", async (visitor) => {
  await visitor.play(KAKURO);
  await visitor.type("2");
  await visitor.press("Step");
  assert.equal(await visitor.text("remark-label"), "mistake");
  await visitor.press("Solve");
  assert.equal(await visitor.text("state"), SOLVED);
  await visitor.play("nurikabe\n. 1 .");
  await visitor.press("Solve");
  assert.equal(await visitor.text("remark-text"), "This puzzle has no answer.");
});

/** The numbers that each cell shows, as an entry or as pencil marks. */
async function numbers(visitor) {
  await visitor.settle();
  const labels = await visitor.page
    .locator("[data-cell].playable")
    .evaluateAll((all) => all.map((cell) => [cell.dataset.cell, cell.ariaLabel.split(", ")]));
  const shown = (words) => words.find((word) => /^(notes|\d+$)/.test(word))?.match(/\d+/g) ?? [];
  return new Map(labels.map(([cell, words]) => [cell, shown(words)]));
}

/** Does something, checks that it widens no marks, and tells whether it changed any cell. */
async function narrows(visitor, action) {
  const before = await numbers(visitor);
  await action();
  const after = await numbers(visitor);
  for (const [cell, now] of after) {
    const then = before.get(cell);
    assert.ok(
      then.length === 0 || now.every((n) => then.includes(n)),
      `${cell}: ${then} to ${now}`,
    );
  }
  return String([...before]) !== String([...after]);
}

visit("pencil marks only narrow, and no deduction is counted twice", async (visitor) => {
  await visitor.press("Solve");
  const [[total], answer] = [await visitor.counts(), await numbers(visitor)];
  await visitor.press("Reset");
  await visitor.press("Notes");
  for (const [cell, [digit]] of [...answer].slice(0, 8)) {
    await visitor.cell(cell).click();
    await visitor.type(`${digit} ${(digit % 9) + 1}`);
  }
  await visitor.press("Notes");
  for (let round = 0; round < 3; round++) {
    for (let step = 0; step < 6; step++) {
      assert.ok(await narrows(visitor, () => visitor.press("Step")), "a step changed nothing");
    }
    await narrows(visitor, () => visitor.press("Hint"));
    await narrows(visitor, () => visitor.press("Fill it in"));
  }
  await visitor.press("Solve");
  assert.equal(await visitor.text("state"), SOLVED);
  assert.ok((await visitor.counts())[0] <= total);
});

visit("the solver pencils in no digit that a cell's row or column holds", async (visitor) => {
  await visitor.play(command("generate", "sudoku", "--difficulty", "hard"));
  const rows = (await visitor.text("text")).trim().split("\n").slice(1);
  const marked = async () => [...(await numbers(visitor))].filter(([, marks]) => marks.length > 1);
  while ((await marked()).length === 0) await visitor.press("Step");
  const shown = await numbers(visitor);
  const held = (r, c) => {
    const own = shown.get(`r${r + 1}c${c + 1}`);
    return own ? (own.length === 1 ? own[0] : ".") : rows[r].split(" ")[c];
  };
  for (const [cell, marks] of await marked()) {
    const [r, c] = cell.match(/\d/g).map((n) => n - 1);
    const lines = rows.flatMap((_, other) => [held(r, other), held(other, c)]);
    assert.ok(!marks.some((mark) => lines.includes(mark)), cell);
  }
});

visit("a wrong guess is the solver's, and its cells are shown", async (visitor) => {
  await visitor.play(sparse("nurikabe", 5, 5, { r1c2: 6, r2c5: 6 }));
  for (let step = 0; (await visitor.text("remark-label")) !== "guess"; step++) {
    assert.deepEqual(await visitor.cellsWith(/rests on a guess/), []);
    await visitor.press("Step");
  }
  const guessed = await visitor.cellsWith(/rests on a guess/);
  await visitor.press("Step");
  assert.ok((await visitor.count(".guessed")) > guessed.length);
  await visitor.reload();
  await visitor.press("Hint");
  assert.match(await visitor.text("remark-text"), /^The solver's guess leads to a dead end/);
  await visitor.shoot("wrong-guess");
  await visitor.press("Take it back");
  assert.equal(await visitor.count(".guessed"), 0);
  await visitor.press("Hint");
  assert.doesNotMatch(await visitor.text("remark-text"), /mistake|guess leads/);
  await visitor.press("Undo");
  assert.ok((await visitor.count(".guessed")) > 0);
  while ((await visitor.text("remark-label")) !== "backtrack") await visitor.press("Step");
  assert.equal(await visitor.count(".guessed"), 0);
});

visit("Run pauses when a dialog opens", async (visitor) => {
  await visitor.press("Run");
  await visitor.said("run", "Pause");
  await visitor.press("Generate…");
  assert.equal(await visitor.text("run"), "Run");
});

visit(
  "a hint is scrolled to, and the next puzzle starts at its top",
  async (visitor) => {
    await visitor.play(sparse("masyu", 30, 30, { r30c30: "b" }));
    await visitor.press("Hint");
    await visitor.said("remark-text", "r30c30");
    assert.ok(await visitor.isInView("[data-cell=r30c30]"));
    assert.ok(!(await visitor.isInView("[data-cell=r1c1]")));
    await visitor.shoot("scrolled");
    await visitor.paste(sparse("masyu", 30, 30, { r2c2: "w" }));
    await visitor.said("text", /w/);
    assert.ok(await visitor.isInView("[data-cell=r1c1]"));
  },
  phone(390, 664),
);

visit("a hint shows the trial that it rests on, step by step", async (visitor, page) => {
  await visitor.play(command("generate", "sudoku", "--difficulty", "expert", "--seed", "4"));
  await visitor.press("Hint");
  while (!/trial/.test(await visitor.text("remark-label"))) {
    await visitor.press("Fill it in");
    await visitor.press("Hint");
  }
  assert.ok((await visitor.count("#remark-details li")) > 8);
  assert.ok(await page.locator("#remark-details li").first().isVisible());
  await visitor.shoot("trial-hint");
});

visit("a hint marks the lines of a loop apart from its crosses", async (visitor, page) => {
  const marks = async (text) => {
    await visitor.play(text);
    await visitor.press("Hint");
    await visitor.shoot(`edge-hint-${text.split("\n")[0]}`);
    assert.ok(await page.isVisible("#legend .at-stake"));
    const selectors = ["#edge-marks div:not(.cross)", "#edge-marks .cross", "#picture .at-stake"];
    return Promise.all(selectors.map((selector) => visitor.count(selector)));
  };
  assert.deepEqual(await marks(sparse("slitherlink", 3, 3, { r2c2: 0 })), [0, 4, 0]);
  const [lines, , cells] = await marks(sparse("masyu", 4, 4, { r1c1: "b" }));
  assert.deepEqual([lines > 0, cells], [true, 0]);
});
