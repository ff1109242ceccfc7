// Filling in a board, and what the page says and keeps of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { ROOT, command } from "./hosts.js";
import { KAKURO, NURIKABE, SOLVED, phone, sparse, visit } from "./visitor.js";

visit("a Kakuro is played to the end by keyboard, past a mistake and a reload", async (visitor) => {
  await visitor.play(KAKURO);
  await visitor.type("1 ArrowRight 1");
  assert.match(await visitor.text("state"), /The run across repeats the digit 1/);
  assert.equal(await visitor.label("r2c3"), "1, breaks a rule");
  assert.equal(await visitor.count("#picture .fault"), 1);
  await visitor.type("Backspace Shift+Digit2 Shift+Digit3");
  assert.equal(await visitor.label("r2c3"), "notes 2 3");
  assert.equal(await visitor.count("#picture .fault"), 0);
  await visitor.type("2 ArrowDown 9");

  await visitor.reload();
  assert.equal(await visitor.label("r3c3"), "9, breaks a rule");
  await visitor.type("Control+z Control+z");
  assert.equal(await visitor.label("r2c3"), "notes 2 3");
  await visitor.type("Control+y 1 ArrowLeft");
  assert.equal(await visitor.text("state"), "");
  await visitor.press("3");
  assert.equal(await visitor.text("state"), SOLVED);
});

visit("a Nurikabe is played to the end by mouse, past a mistake", async (visitor) => {
  await visitor.play(NURIKABE);
  for (const expected of ["shaded", "unshaded", "open"]) {
    await visitor.cell("r2c2").click();
    assert.equal(await visitor.label("r2c2"), expected);
  }
  await visitor.press("Reset");
  await visitor.type("x Space");
  assert.equal(await visitor.label("r2c2"), "unshaded");
  await visitor.press("Reset");
  await visitor.cell("r1c1").click();
  assert.equal(await visitor.label("r1c1"), "clue 3");
  await visitor.drag("r1c2", "r1c3", "r2c3", "r2c2");
  assert.match(await visitor.text("state"), /The sea has a 2x2 block/);
  await visitor.press("Undo");
  assert.equal(await visitor.count("#picture .shaded"), 0);
  await visitor.cell("r1c2").click({ button: "right" });
  assert.equal(await visitor.label("r1c2"), "unshaded");
  await visitor.drag("r2c1", "r2c3");
  await visitor.cell("r3c2").click();
  assert.equal(await visitor.text("state"), SOLVED);
});

visit(
  "both are played by touch on a phone",
  async (visitor) => {
    await visitor.play(NURIKABE);
    for (const cell of ["r2c1", "r2c2", "r2c3", "r3c2"]) await visitor.tap(cell);
    assert.equal(await visitor.text("state"), SOLVED);
    await visitor.play(KAKURO);
    for (const [cell, name] of Object.entries({ r2c2: "1", r2c3: "2", r3c2: "3", r3c3: "1" })) {
      await visitor.tap(cell);
      await visitor.press(name);
    }
    assert.equal(await visitor.text("state"), SOLVED);
  },
  phone(360, 740),
);

visit("lines, walls, paths, letters and long numbers are played too", async (visitor, page) => {
  await visitor.play("masyu\nb . .\n. . w\n. w .");
  await visitor.drag("r1c1", "r1c3", "r3c3", "r3c1");
  await visitor.cell("r3c1").click();
  await visitor.type("Shift+ArrowUp Shift+ArrowUp");
  assert.equal(await visitor.text("state"), SOLVED);

  await visitor.play("knossos\n8 .\n. 4");
  const [[left, y], [right]] = [await visitor.point("r2c1"), await visitor.point("r2c2")];
  await page.mouse.click((left + right) / 2 + 3, y);
  await visitor.press("wall up");
  assert.equal(await visitor.text("state"), SOLVED);

  await visitor.play("hourglass 12\n1 2\n3\n4 7");
  for (const cell of ["r1c2", "r2c1", "r3c2"]) await visitor.cell(cell).click();
  assert.equal(await visitor.text("state"), SOLVED);

  await visitor.play("cryptarithm\nA + A = 8");
  await visitor.type("4");
  assert.equal(await visitor.text("state"), SOLVED);

  await visitor.play(`magic-square\n${". . . .\n".repeat(4)}`);
  // No pause between digits, however busy the machine is.
  await page.evaluate(() => void (performance.now = () => 0));
  await visitor.type("1 6");
  assert.equal(await visitor.label("r1c1"), "16");
  await visitor.type("ArrowRight 1 u 2");
  assert.equal(await visitor.label("r1c2"), "2");
});

visit("marks, and a loop along the border, are played too", async (visitor, page) => {
  await visitor.play("tents\n+ . 1\n1 T .");
  await visitor.cell("r1c2").click();
  assert.equal(await visitor.label("r1c2"), "row clue 1, column clue 1, tent");
  assert.equal(await visitor.text("state"), SOLVED);

  await visitor.play("slitherlink\n4 .");
  const [[x, y], [right]] = [await visitor.point("r1c1"), await visitor.point("r1c2")];
  await page.mouse.click(x - (right - x) / 2 - 1, y);
  await visitor.type("Shift+ArrowUp Shift+ArrowRight Shift+ArrowDown");
  assert.equal(await visitor.text("state"), SOLVED);
});

visit("a second tab keeps up, and undoes nothing", async (visitor) => {
  await visitor.play(NURIKABE);
  const other = (await visitor.openTab()).page;
  await visitor.cell("r2c2").click();
  await other.waitForSelector("#picture .shaded");
  await other.keyboard.press("ArrowDown");
  await visitor.reload();
  assert.equal(await visitor.label("r2c2"), "shaded");
});

for (const [name, options] of Object.entries({
  light: phone(360, 740),
  dark: { ...phone(360, 740), colorScheme: "dark" },
})) {
  visit(
    `every genre is solved, fits and can be read aloud: ${name}`,
    async (visitor, page) => {
      const listed = command("genres", "--json")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const genres = listed.flatMap(({ genre }) => genre ?? []);
      assert.ok(genres.length >= 100);
      await page.evaluate(axe.source);
      for (const genre of genres) {
        await visitor.choose(genre);
        await visitor.type("s s s s s s");
        await visitor.shoot(`${name}-${genre}`);
        await visitor.press("Solve");
        assert.equal(await visitor.text("state"), SOLVED, genre);
        assert.ok(
          await page.evaluate(() => document.body.scrollWidth <= visualViewport.width),
          genre,
        );
        if (genre === "kakuro" || genre === "hourglass") {
          assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);
        }
      }
    },
    options,
  );
}

async function restore(visitor, fixture) {
  const stored = JSON.parse(readFileSync(join(ROOT, "tests/fixtures", fixture), "utf8"));
  await visitor.page.evaluate(
    (stored) =>
      Object.entries(stored).forEach(([key, value]) =>
        localStorage.setItem(key, JSON.stringify(value)),
      ),
    stored,
  );
  return visitor.openTab();
}

visit("a game that was stored in version 1 goes on", async (first) => {
  const visitor = await restore(first, "play-1.json");
  assert.deepEqual([await visitor.label("r2c2"), await visitor.label("r2c3")], ["1", "notes 2 3"]);
  await visitor.press("Undo");
  assert.equal(await visitor.label("r2c3"), "notes 2");
});

visit("a game that was stored in version 2 goes on", async (first) => {
  const visitor = await restore(first, "play-2.json");
  assert.deepEqual(await visitor.cellsWith(/rests on a guess/), ["r5c2"]);
  await visitor.press("Undo");
  assert.deepEqual(await visitor.cellsWith(/rests on a guess/), []);
});

visit("a game and a rule file that were stored in version 3 go on", async (first) => {
  const visitor = await restore(first, "play-3.json");
  assert.equal(await visitor.label("r1c2"), "shaded");
  await visitor.press("Rules");
  await visitor.said("start option:checked", /^rooks, begun/);
});

visit("a game outlasts any number of puzzles that were only looked at", async (visitor, page) => {
  await visitor.play(KAKURO);
  await visitor.type("1");
  for (let cols = 2; cols < 35; cols++) {
    await visitor.play(sparse("nurikabe", 1, cols));
    await visitor.type("ArrowRight");
  }
  const recent = await page.evaluate(() => JSON.parse(localStorage["pencilsat-1:recent"]));
  assert.deepEqual([recent.length, recent.at(-1).genre], [31, "kakuro"]);
  await visitor.choose("kakuro");
  assert.equal(await visitor.label("r2c2"), "1");
});

visit(
  "in a full storage, old games give up their moves and keep their entries",
  async (visitor) => {
    await visitor.play(KAKURO);
    await visitor.type("1 2 1 2 1 2 1 2 1 2 1 2 1 2 1");
    await visitor.play(NURIKABE);
    await visitor.page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size > 0;) {
        try {
          localStorage.setItem(key++, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await visitor.cell("r2c1").click();
    await visitor.reload();
    assert.equal(await visitor.label("r2c1"), "shaded");
    await visitor.choose("kakuro");
    assert.equal(await visitor.label("r2c2"), "1");
  },
);

visit("a border inside a Heyawake's room stays in its link, and counts", async (visitor) => {
  await visitor.play("heyawake\n. . .\n. . .\n\na a b\na a b\n\nborders\nr1c1|r1c2");
  await visitor.reload();
  await visitor.shoot("inner-border");
  assert.match(await visitor.text("text"), /borders\nr1c1\|r1c2/);
  await visitor.press("Check");
  await visitor.said("state", /crosses 2 borders/);
});

visit("a complete but wrong board says what is wrong", async (visitor) => {
  await visitor.play(readFileSync(join(ROOT, "examples/puzzles/nurikabe-small.txt"), "utf8"));
  await visitor.drag("r1c1", "r1c4");
  assert.match(await visitor.text("state"), /^Not solved yet/);
  assert.equal(await visitor.count("#picture .fault"), 0);
  await visitor.press("Check");
  assert.match(await visitor.text("state"), /^As it stands, this is no answer\. .*island/);
  await visitor.drag("r3c1", "r3c4");
  assert.equal(await visitor.count("#picture .fault"), 0);
  await visitor.cell("r4c1").click();
  await visitor.said("state", /^As it stands, this is no answer\. .*sea/);
  assert.equal(await visitor.count("#picture .fault"), 1);
  await visitor.reload();
  await visitor.said("state", /^As it stands/);

  await visitor.play("knossos\n8 . 6\n. . .");
  await visitor.drag(await visitor.point("r1c2", 0.5, -0.5), await visitor.point("r2c2", 0.5, 0.5));
  assert.equal(await visitor.text("state"), SOLVED);
  await visitor.page.mouse.click(...(await visitor.point("r1c1", 0.5)));
  await visitor.said("state", /A wall lies inside a room/);

  // Two loops, with fewer lines than the answer has.
  await visitor.play(sparse("slitherlink", 1, 6, { r1c1: 3, r1c6: 3 }));
  for (const cell of ["r1c2", "r1c4"]) {
    await visitor.cell(cell).click();
    await visitor.type("Shift+ArrowUp Shift+ArrowRight Shift+ArrowDown Shift+ArrowLeft");
  }
  assert.ok((await visitor.cellsWith(/breaks a rule/)).length > 0);
});

visit("many pencil marks all show, each apart from the next", async (visitor, page) => {
  await visitor.play(sparse("magic-square", 4, 4));
  await visitor.press("Notes");
  for (let number = 1; number <= 16; number++) {
    await visitor.press(String(number));
    if (![9, 12, 13, 16].includes(number)) continue;
    assert.equal(await visitor.count("#picture .entry text"), number);
    const boxes = await page
      .locator("#picture .entry text")
      .evaluateAll((all) =>
        all.map((text) => [
          text.getAttribute("y"),
          text.getStartPositionOfChar(0).x,
          text.getComputedTextLength(),
        ]),
      );
    for (const [index, [line, left]] of boxes.entries()) {
      const [lineBefore, leftBefore, width] = boxes[index - 1] ?? [];
      assert.ok(line !== lineBefore || left - leftBefore - width > 2, `${index} of ${number}`);
    }
  }
  await visitor.shoot("pencil-marks");
});

visit(
  "two digits are two pencil marks, which a phone shows large enough to read",
  async (visitor, page) => {
    await visitor.play(sparse("sudoku", 16, 16));
    await page.evaluate(() => void (performance.now = () => 0));
    await visitor.type("n 1 2");
    assert.match(await visitor.label("r1c1"), /notes 1 2$/);
    await visitor.type("0 1 2");
    assert.match(await visitor.label("r1c1"), /notes 1 2 12$/);
    assert.ok((await page.locator("#picture .entry text").last().boundingBox()).height >= 11);
    await visitor.shoot("long-marks");
  },
  phone(375, 700),
);

visit("a bulb gives light, and a fault in a loop is no line", async (visitor, page) => {
  await visitor.play("akari\n. . # .\n. . . .");
  await visitor.cell("r1c1").click();
  await visitor.settle();
  assert.equal((await page.getAttribute("#picture .lit", "d")).match(/M/g).length, 3);
  await visitor.play(sparse("masyu", 4, 4, { r2c2: "b" }));
  await visitor.drag("r2c1", "r2c3");
  await visitor.said("legend", "breaks a rule");
  assert.deepEqual(
    [await visitor.count("#picture .fault"), await visitor.count("#picture .fault[stroke]")],
    [1, 0],
  );
  assert.ok(await page.isVisible("#legend .fault"));
  await visitor.shoot("loop-fault");
});

visit("a letter chooses its cell, and a target or a total is read aloud", async (visitor, page) => {
  await visitor.play("cryptarithm\nSEND + MORE = MONEY");
  await visitor.type("m 1 s 9");
  assert.match((await visitor.cellsWith(/letter S, 9/)).join(), /^r1c\d$/);
  assert.deepEqual(await visitor.counts(), [0, 0, 0]);
  for (const text of ["hourglass 12\n1 2\n3\n4 7", "minesweeper 12\n. . . .\n. . . .\n. . . ."]) {
    await visitor.play(text);
    assert.match(await page.getAttribute("#cells", "aria-label"), /12/);
  }
});
