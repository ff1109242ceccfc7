// Taps and drags, and what a phone has in view.

import assert from "node:assert/strict";
import { IS_FIREFOX } from "./hosts.js";
import { phone, sparse, visit } from "./visitor.js";

const WIDE_MASYU = sparse("masyu", 10, 18, { r2c3: "w" });

visit(
  "a swipe on the board leaves the cursor where it is",
  async (visitor) => {
    await visitor.play(sparse("sudoku", 9, 9));
    await visitor.tap("r2c2");
    await visitor.swipe("r8c5", "r3c5");
    await visitor.press("9");
    assert.deepEqual(await visitor.cellsWith(/, 9$/), ["r2c2"]);
  },
  phone(375, 553),
);

for (const [width, height] of [
  [375, 553],
  [667, 331],
]) {
  visit(
    `the board, the controls and what is said are in view together at ${width}x${height}`,
    async (visitor) => {
      const areInView = async (...selectors) => {
        await visitor.settle();
        for (const selector of ["#board", "#undo", "#step", ...selectors]) {
          assert.ok(await visitor.isInView(selector), selector);
        }
      };
      await visitor.choose("sudoku");
      const place = await visitor.point("r9c9");
      const [open] = await visitor.cellsWith(/^row 1, .*open$/);
      await visitor.tap(open);
      await visitor.press((await visitor.text("text")).match(/\d/)[0]);
      assert.notEqual(await visitor.text("state"), "");
      await areInView("#keypad", "#state");
      await visitor.shoot(`mistake-${width}`);
      await visitor.press("Hint");
      await areInView("#remark", "#state");
      await visitor.press("Erase it");
      await visitor.press("Hint");
      await areInView("#remark");
      await visitor.shoot(`hint-${width}`);
      await visitor.tap(open);
      await areInView("#keypad");
      assert.deepEqual(await visitor.point("r9c9"), place);

      await visitor.press("Step");
      await areInView("#remark");
      await visitor.type("Control+z");
      await areInView("#keypad");
      const run = await visitor.page.locator("#run").boundingBox();
      await visitor.press("Run");
      await visitor.said("run", "Pause");
      assert.equal((await visitor.page.locator("#run").boundingBox()).y, run.y);
      await visitor.press("Pause");

      await visitor.press("Help");
      await areInView("#help .rules", "#gestures");
      await visitor.shoot(`help-${width}`);
    },
    phone(width, height),
  );
}

visit("a drag along the grid may start on the frame, or just outside it", async (visitor) => {
  await visitor.play(sparse("knossos", 3, 3, { r1c1: "?", r1c3: "?" }));
  await visitor.drag(
    await visitor.point("r1c1", 0.5, -0.53),
    await visitor.point("r2c1", 0.5, 0.5),
  );
  await visitor.drag(
    await visitor.point("r2c3", 0.62, 0.5),
    await visitor.point("r2c3", -0.5, 0.5),
  );
  assert.deepEqual(await visitor.cellsWith(/, wall right/), ["r1c1", "r2c1"]);
  assert.deepEqual(await visitor.cellsWith(/, wall down/), ["r2c3"]);
  await visitor.drag("r1c2", "r1c3");
  assert.deepEqual(await visitor.cellsWith(/no wall right/), ["r1c2"]);
  await visitor.shoot("knossos-cursor");
});

visit(
  "a finger draws on a wide board, and a tap near a cell's middle does not",
  async (visitor) => {
    await visitor.play(WIDE_MASYU);
    assert.ok(await visitor.isInView("#board"));
    const [x, y] = await visitor.point("r5c5");
    for (const [right, down] of [
      [6, 0],
      [-6, 0],
      [0, 6],
      [0, -6],
    ])
      await visitor.tap([x + right, y + down]);
    assert.deepEqual(await visitor.cellsWith(/line/), []);
    await visitor.swipe("r2c2", "r2c4", "r3c4");
    assert.deepEqual(await visitor.cellsWith(/line/), ["r2c2", "r2c3", "r2c4", "r3c4"]);
    await visitor.tap(await visitor.point("r7c7", 0.5));
    assert.equal(await visitor.label("r7c7"), "line right");
    await visitor.shoot("wide-masyu");
  },
  phone(390, 664),
);

visit(
  "a finger draws on a board that is larger than the screen, or scrolls it on request",
  async (visitor, page) => {
    await visitor.play(sparse("masyu", 30, 30));
    await visitor.swipe("r2c6", "r2c4");
    await visitor.press("Scroll");
    await visitor.swipe("r5c12", "r5c3");
    assert.deepEqual(await visitor.cellsWith(/line/), ["r2c4", "r2c5", "r2c6"]);
    assert.ok((await page.locator("#scroller").evaluate((box) => box.scrollLeft)) > 0);
  },
  { ...phone(390, 664), skip: IS_FIREFOX && "it cannot be scrolled by touch from a test" },
);

visit(
  "a drag from a half-visible cell does not scroll",
  async (visitor, page) => {
    await visitor.play(sparse("masyu", 12, 60));
    const { x, width } = await page.locator("#scroller").boundingBox();
    const [middle] = await visitor.point("r3c50");
    await page
      .locator("#scroller")
      .evaluate((box, by) => box.scrollBy(by, 0), middle - x - width + 3);
    const before = await visitor.point("r3c50");
    await visitor.drag("r3c50", "r3c48");
    assert.deepEqual(await visitor.point("r3c50"), before);
    assert.deepEqual(await visitor.cellsWith(/line/), ["r3c48", "r3c49", "r3c50"]);
    await visitor.type("ArrowRight ArrowRight");
    assert.ok(await visitor.isInView("[data-cell=r3c52]"));
  },
  { viewport: { width: 1000, height: 700 } },
);

visit("dragging back takes back an overshoot", async (visitor) => {
  await visitor.play(WIDE_MASYU);
  await visitor.drag("r1c1", "r1c6", "r1c3", "r2c3");
  assert.deepEqual(await visitor.cellsWith(/line/), ["r1c1", "r1c2", "r1c3", "r2c3"]);
  await visitor.drag("r5c1", "r5c3", "r5c1");
  await visitor.press("Undo");
  assert.deepEqual(await visitor.cellsWith(/line/), []);

  await visitor.play(sparse("nurikabe", 3, 5, { r3c1: 2 }));
  await visitor.drag("r1c1", "r1c5", "r1c2");
  assert.deepEqual(await visitor.cellsWith(/, shaded/), ["r1c1", "r1c2"]);
});

visit(
  "a tap that slips still chooses its cell, and one outside a menu only closes that",
  async (visitor, page) => {
    await visitor.play(sparse("sudoku", 9, 9));
    const [x, y] = await visitor.point("r5c5");
    await visitor.swipe([x, y], [x + 13, y]);
    await visitor.press("9");
    assert.deepEqual(await visitor.cellsWith(/, 9$/), ["r5c5"]);

    const { x: left, y: top } = await page.locator("#solve").boundingBox();
    for (const menu of ["Menu", "Help"]) {
      await visitor.press(menu);
      await page.mouse.click(left + 9, top + 9);
      assert.equal(await visitor.count(":popover-open"), 0);
      await visitor.press(menu);
      await visitor.tap([left + 9, top + 9]);
      assert.equal(await visitor.count(":popover-open"), 0);
    }
    assert.deepEqual(await visitor.counts(), [0, 0, 0]);
  },
  phone(375, 700),
);

const WIDE_NONOGRAM = ["nonogram", ...Array(60).fill("1 1 1"), "", ...Array(60).fill("1 2")].join(
  "\n",
);

visit(
  "a scrolled Nonogram keeps its clues in view, and a drag keeps to its line and to what is seen",
  async (visitor, page) => {
    await visitor.play(WIDE_NONOGRAM);
    await page.locator("#scroller").evaluate((box) => box.scrollTo(300, 300));
    await page.waitForFunction(() => document.querySelector("#left-clues").offsetWidth > 0);
    const [view, left, top] = await Promise.all(
      ["scroller", "left-clues", "top-clues"].map((id) => page.locator(`#${id}`).boundingBox()),
    );
    assert.ok(left.x >= view.x && top.y >= view.y && top.height > 30);
    await visitor.shoot("held-clues");
    await visitor.drag("r25c25", "r25c27", "r27c28");
    assert.deepEqual(await visitor.cellsWith(/, shaded/), ["r25c25", "r25c26", "r25c27", "r25c28"]);
    await visitor.press("Undo");
    await visitor.drag("r25c25", "r25c60");
    const last = (await visitor.cellsWith(/, shaded/)).at(-1);
    assert.ok((await visitor.cell(last).boundingBox()).x < view.x + view.width);
  },
  { viewport: { width: 1000, height: 700 } },
);

visit(
  "a finger paints grass too",
  async (visitor) => {
    await visitor.play("tents\n+ . . . 1\n1 . . T .");
    await visitor.press("Dots");
    await visitor.swipe("r1c1", "r1c2");
    assert.deepEqual(await visitor.cellsWith(/grass/), ["r1c1", "r1c2"]);
  },
  phone(375, 700),
);
