// Where puzzles come from, and how they leave: pasting, generating, links and downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, SITE, command, servePlay } from "./hosts.js";
import { KAKURO, NURIKABE, visit } from "./visitor.js";

visit("the sizes and the download are those of `encode`", async (visitor, page) => {
  const cnf = command("encode", "--encoding", "direct", "examples/puzzles/kakuro.txt");
  const sizes = cnf.match(/^p cnf (\d+) (\d+)$/m).slice(1);
  const row = page.locator("#sizes tr", { hasText: "direct" });
  const download = await visitor.download(row.getByRole("button"));
  assert.equal(download.text, cnf);
  assert.deepEqual(
    (await row.locator("td").allTextContents()).slice(0, 2).map((text) => text.replaceAll(",", "")),
    sizes,
  );
  await visitor.play(KAKURO);
  const other = await visitor.download(row.getByRole("button"));
  assert.match(download.name, /^kakuro-8x8-\w{8}\.direct\.cnf$/);
  assert.notEqual(other.name.slice(10), download.name.slice(10));
});

visit("puzzles are pasted and generated, and pasted text stays text", async (visitor, page) => {
  await visitor.paste("nurikabe\n1 . .\n. <img/src=x> .\n. . .");
  await page.locator("#paste-dialog .trouble", { hasText: "<img/src=x>" }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.textContent("#paste-dialog mark"), "<img/src=x>");
  await visitor.press("Cancel");
  await visitor.play("https://puzz.link/p?nurikabe/3/3/3k1g1");
  assert.equal(await visitor.text("text"), `${NURIKABE}\n`);

  await visitor.press("Generate…");
  const offered = () => page.locator("#generate-grade option:enabled").allTextContents();
  await page.selectOption("#generate-genre", "sudoku");
  assert.deepEqual(await offered(), ["Any", "Easy", "Medium", "Hard", "Expert"]);
  await page.selectOption("#generate-genre", "nurikabe");
  await page.fill("#generate-size", "5 x 6");
  assert.deepEqual(await offered(), ["Any", "Easy"]);
  await page.focus("#generate-seed");
  await visitor.type("Control+a 3");
  await page.selectOption("#generate-grade", "easy");
  assert.match(await visitor.text("generate-meaning"), /simplest rules/);
  await visitor.press("Generate");
  await page.waitForSelector("#generate-dialog", { state: "hidden" });
  assert.equal(
    await visitor.text("text"),
    command("generate", "nurikabe", "--size", "5x6", "--seed", "3", "--difficulty", "easy"),
  );
});

visit("a link carries the puzzle, and a reload keeps to its own", async (visitor, page) => {
  await visitor.play(KAKURO);
  await visitor.press("Link…");
  const link = await page.inputValue("#link-text");
  await visitor.press("Close");
  await visitor.choose("masyu");
  const other = await visitor.openTab(link);
  assert.equal(await other.text("text"), `${KAKURO}\n`);
  await visitor.reload();
  assert.match(await visitor.text("text"), /^masyu/);

  await page.evaluate((link) => void (location.href = link), link);
  await visitor.said("text", /^kakuro/);
  // Without its last row, it would be another Kakuro.
  const cut = await visitor.openTab(link.slice(0, link.lastIndexOf("%5C")));
  await cut.said("trouble", /not the link's puzzle. The link is cut short/);
  const bad = await visitor.openTab(`${visitor.url}#puzzle=kakuro%0Awhat&v=1`);
  await bad.said("trouble", /not the link's puzzle. Line 2/);
});

visit("links of each version open", async (visitor) => {
  const links = (version) =>
    JSON.parse(readFileSync(join(ROOT, `tests/fixtures/links-${version}.json`), "utf8"));
  for (const [fragment, puzzle] of Object.entries({ ...links(1), ...links(2) })) {
    const tab = await visitor.openTab(visitor.url + fragment);
    assert.equal(await tab.text("text"), puzzle);
  }
});

visit(
  "the command's first input is opened",
  async (first, _, context) => {
    const own = await servePlay("examples/puzzles/masyu.txt", "examples/puzzles/hitori.txt");
    context.after(own.stop);
    const visitor = await first.openTab(own.url);
    assert.equal(await visitor.page.inputValue("#puzzle"), "examples/puzzles/masyu.txt");
    await visitor.choose("hitori");
    await visitor.reload();
    assert.equal(await visitor.page.inputValue("#puzzle"), "examples/puzzles/hitori.txt");
  },
  { skip: SITE && "it has no inputs" },
);

visit("two links have two names, and copying one is confirmed", async (visitor, page) => {
  for (const puzzle of ["nurikabe\n1 .", "nurikabe\n. 1"]) {
    await page.goto(`${visitor.url}#${new URLSearchParams({ puzzle, v: 1 })}`);
    await visitor.said("text", puzzle);
  }
  assert.deepEqual(await page.locator("#puzzle [label=Recent] option").allTextContents(), [
    "1x2, link 2",
    "1x2, link 1",
  ]);
  await page.evaluate(() => void (navigator.clipboard.writeText = async () => {}));
  await visitor.press("Link…");
  await visitor.press("Copy");
  await visitor.said("notice", "The link is copied.");
});

visit("a size that the genre does not have is an error", async (visitor, page) => {
  await visitor.press("Generate…");
  for (const genre of ["sudoku", "futoshiki"]) {
    await page.selectOption("#generate-genre", genre);
    await page.fill("#generate-size", "6x7");
    await visitor.press("Generate");
    assert.doesNotMatch(await visitor.said("generate-dialog .trouble", "square"), /gave up/i);
  }
});
