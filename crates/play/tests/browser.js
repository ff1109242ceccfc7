import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { ROOT, Visitor, command, launch, serve } from "./visitor.js";

const SOLVED = "Solved! Every rule holds.";
const KAKURO = "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .";
const NURIKABE = "nurikabe\n3 . .\n. . .\n1 . 1";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
after(() => Promise.all([browser.close(), server.stop()]));

function visit(name, steps, options) {
  test(name, async () => {
    const visitor = await Visitor.open(browser, server.url, options);
    await steps(visitor, visitor.page);
    assert.deepEqual(visitor.errors, []);
    await visitor.page.context().close();
  });
}

const counts = (visitor) =>
  Promise.all(
    ["deductions", "guesses", "backtracks"].map(async (id) =>
      Number((await visitor.text(id)).replaceAll(",", "")),
    ),
  );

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
  async (visitor, page) => {
    await visitor.play(NURIKABE);
    for (const cell of ["r2c1", "r2c2", "r2c3", "r3c2"]) await visitor.cell(cell).tap();
    assert.equal(await visitor.text("state"), SOLVED);
    await visitor.play(KAKURO);
    for (const [cell, name] of Object.entries({ r2c2: "1", r2c3: "2", r3c2: "3", r3c3: "1" })) {
      await visitor.cell(cell).tap();
      await page.getByRole("button", { name, exact: true }).tap();
    }
    assert.equal(await visitor.text("state"), SOLVED);
  },
  PHONE,
);

visit("lines, walls, paths, letters and long numbers are played too", async (visitor, page) => {
  await visitor.play("masyu\nb . .\n. . w\n. w .");
  await visitor.drag("r1c1", "r1c3", "r3c3", "r3c1");
  await visitor.cell("r3c1").click();
  await visitor.type("Shift+ArrowUp Shift+ArrowUp");
  assert.equal(await visitor.text("state"), SOLVED);

  await visitor.play("knossos\n8 .\n. 4");
  const [[left, y], [right]] = [await visitor.centre("r2c1"), await visitor.centre("r2c2")];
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
  const [[x, y], [right]] = [await visitor.centre("r1c1"), await visitor.centre("r1c2")];
  await page.mouse.click(x - (right - x) / 2 - 1, y);
  await visitor.type("Shift+ArrowUp Shift+ArrowRight Shift+ArrowDown");
  assert.equal(await visitor.text("state"), SOLVED);
});

visit("a second tab keeps up, and undoes nothing", async (visitor, page) => {
  await visitor.play(NURIKABE);
  const other = await page.context().newPage();
  await other.goto(server.url);
  await other.waitForSelector("#picture svg");
  await visitor.cell("r2c2").click();
  await other.waitForSelector("#picture .shaded");
  await other.keyboard.press("ArrowDown");
  await visitor.reload();
  assert.equal(await visitor.label("r2c2"), "shaded");
});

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
  assert.deepEqual(await counts(visitor), [
    propagation.deductions,
    propagation.guesses,
    propagation.backtracks,
  ]);
  await visitor.press("Reset");
  assert.deepEqual([await counts(visitor), await visitor.label(slot)], [[0, 0, 0], "open"]);

  await visitor.play("nurikabe\n2 .\n. .");
  await page.fill("#speed", "6");
  await visitor.press("Run");
  assert.equal(await visitor.text("state"), SOLVED);
  assert.equal((await counts(visitor))[1], 1);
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

visit("the sizes and the download are those of `encode`", async (visitor, page) => {
  const cnf = command("encode", "--encoding", "direct", "examples/puzzles/kakuro.txt");
  const sizes = cnf.match(/^p cnf (\d+) (\d+)$/m).slice(1);
  const row = page.locator("#sizes tr", { hasText: "direct" });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    row.getByRole("link").click(),
  ]);
  assert.equal(readFileSync(await download.path(), "utf8"), cnf);
  assert.deepEqual(
    (await row.locator("td").allTextContents()).slice(0, 2).map((text) => text.replaceAll(",", "")),
    sizes,
  );
});

visit("puzzles are pasted and generated, and pasted text stays text", async (visitor, page) => {
  await visitor.paste("nurikabe\n1 . .\n. <img/src=x> .\n. . .");
  await page.locator("#paste-dialog .trouble", { hasText: "<img/src=x>" }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await visitor.press("Cancel");
  await visitor.play("https://puzz.link/p?nurikabe/3/3/3k1g1");
  assert.equal(await visitor.text("text"), `${NURIKABE}\n`);

  await visitor.press("Generate…");
  await page.fill("#generate-size", "5x6");
  await page.fill("#generate-seed", "3");
  await visitor.press("Generate");
  await page.waitForSelector("#generate-dialog", { state: "hidden" });
  assert.equal(
    await visitor.text("text"),
    command("generate", "nurikabe", "--size", "5x6", "--seed", "3"),
  );
});

for (const [name, options] of Object.entries({
  light: {},
  "dark-phone": { ...PHONE, colorScheme: "dark" },
})) {
  visit(
    `every genre is solved, fits and can be read aloud: ${name}`,
    async (visitor, page) => {
      const genres = await page
        .locator("#genre option")
        .evaluateAll((all) => all.map(({ value }) => value));
      assert.equal(genres.length, 18);
      await page.evaluate(axe.source);
      for (const genre of genres) {
        await visitor.choose(genre);
        await visitor.type("s s s s s s s s s s s s");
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

visit("a game that the first release stored goes on", async (visitor, page) => {
  const stored = JSON.parse(readFileSync(join(ROOT, "tests/fixtures/play-1.json"), "utf8"));
  await page.evaluate(
    (stored) =>
      Object.entries(stored).forEach(([key, value]) =>
        localStorage.setItem(key, JSON.stringify(value)),
      ),
    stored,
  );
  await visitor.reload();
  assert.deepEqual([await visitor.label("r2c2"), await visitor.label("r2c3")], ["1", "notes 2 3"]);
  await visitor.press("Undo");
  assert.equal(await visitor.label("r2c3"), "notes 2");
});

test("the command's first input is opened", async (context) => {
  const own = await serve("examples/puzzles/masyu.txt", "examples/puzzles/hitori.txt");
  context.after(own.stop);
  const visitor = await Visitor.open(browser, own.url);
  assert.equal(await visitor.page.inputValue("#puzzle"), "examples/puzzles/masyu.txt");
  await visitor.choose("hitori");
  await visitor.reload();
  assert.match(await visitor.text("text"), /^hitori/);
});
