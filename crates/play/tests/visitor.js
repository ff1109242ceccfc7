// Acts on the page as a player would.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { IS_FIREFOX, launch, serve } from "./hosts.js";

export const SOLVED = "Solved! Every rule holds.";
export const KAKURO = "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .";
export const NURIKABE = "nurikabe\n3 . .\n. . .\n1 . 1";

export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: !IS_FIREFOX,
});

/** The text of a board with only these clues, such as `{ r1c2: "w" }`. */
export function sparse(genre, rows, cols, clues = {}) {
  const row = (r) => Array.from({ length: cols }, (_, c) => clues[`r${r + 1}c${c + 1}`] ?? ".");
  return [genre, ...Array.from({ length: rows }, (_, r) => row(r).join(" "))].join("\n");
}

const DOWNLOADS = mkdtempSync(join(tmpdir(), "pencilsat-"));
after(() => rmSync(DOWNLOADS, { recursive: true }));

let browser, host;
before(async () => ([browser, host] = await Promise.all([launch(DOWNLOADS), serve()])));
after(() => Promise.all([browser?.close(), host?.stop()]));

/** A test with a page of its own. `options` are those of the browser's window. */
export function visit(name, steps, { skip, ...options } = {}) {
  test(name, { skip }, async (context) => {
    const window = await browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
    context.after(() => window.close());
    window.setDefaultTimeout(20_000);
    const visitor = await Visitor.open(window, host.url);
    await steps(visitor, visitor.page, context);
    assert.deepEqual(visitor.errors, []);
  });
}

class Visitor {
  static async open(window, url) {
    const visitor = Object.assign(new Visitor(), { page: await window.newPage(), url, errors: [] });
    visitor.page.on("pageerror", (error) => visitor.errors.push(error));
    await visitor.page.goto(url);
    await visitor.settle();
    return visitor;
  }

  /** Another tab of the same window. */
  openTab(url = this.url) {
    return Visitor.open(this.page.context(), url);
  }

  /** Waits until the page has drawn all that it was told. */
  settle() {
    return this.page.waitForSelector("body:has(#picture svg):not(:has([aria-busy=true]))");
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  cell(name) {
    return this.page.locator(`[data-cell=${name}]`);
  }

  async label(name) {
    await this.settle();
    return (await this.cell(name).getAttribute("aria-label")).replace(
      /^row \d+, column \d+,? ?/,
      "",
    );
  }

  async text(id) {
    await this.settle();
    return this.page.textContent(`#${id}`);
  }

  async count(selector) {
    await this.settle();
    return this.page.locator(selector).count();
  }

  async press(name) {
    const named = (name) => this.page.getByRole("button", { name, exact: true });
    if (name.endsWith("…") && !(await named(name).isVisible())) await named("Menu").click();
    const top = await this.page.evaluate(() => scrollY);
    await named(name).click();
    // In Firefox, Playwright scrolls to a button even if it is in view.
    if (IS_FIREFOX) await this.page.evaluate((top) => scrollTo(0, top), top);
  }

  /** The name and the text of the file that a button saves. */
  async download(button) {
    if (!IS_FIREFOX) {
      const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
      return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
    }
    // Playwright does not hear from Firefox of a file that the page has made itself.
    const old = readdirSync(DOWNLOADS);
    const isSaved = (name) =>
      name.endsWith(".cnf") && !old.includes(name) && statSync(join(DOWNLOADS, name)).size > 0;
    await button.click();
    for (let tries = 0; tries < 200; tries++) {
      await this.page.waitForTimeout(100);
      const name = readdirSync(DOWNLOADS).find(isSaved);
      if (name) return { name, text: readFileSync(join(DOWNLOADS, name), "utf8") };
    }
    throw new Error("no file was saved");
  }

  /** Waits for an element to say something, and gives all that it says. */
  said(id, hasText) {
    return this.page.locator(`#${id}`, { hasText }).textContent();
  }

  async counts() {
    const counted = async (id) => Number((await this.text(id)).replaceAll(",", ""));
    return Promise.all(["deductions", "guesses", "backtracks"].map(counted));
  }

  /** The cells whose labels match. */
  async cellsWith(pattern) {
    await this.settle();
    const cells = await this.page
      .locator("[data-cell]")
      .evaluateAll((all) => all.map((cell) => [cell.dataset.cell, cell.ariaLabel]));
    return cells.filter(([, label]) => pattern.test(label)).map(([name]) => name);
  }

  /** Whether all of an element is on the screen, and in no part scrolled away. */
  isInView(selector) {
    const watch = (element) =>
      new Promise((resolve) => {
        const tell = ([seen]) =>
          resolve(seen.intersectionRatio > 0.99 && seen.intersectionRect.height > 0);
        new IntersectionObserver(tell).observe(element);
      });
    return this.page.locator(selector).evaluate(watch);
  }

  async type(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** The middle of a cell, or a point that is so many cells right of it and below it. */
  async point(name, right = 0, down = 0) {
    const { x, y, width, height } = await this.cell(name).boundingBox();
    return [x + width * (0.5 + right), y + height * (0.5 + down)];
  }

  #points(stops) {
    return Promise.all(stops.map((stop) => (Array.isArray(stop) ? stop : this.point(stop))));
  }

  /** With the mouse, through cells or points. */
  async drag(...stops) {
    const [first, ...rest] = await this.#points(stops);
    await this.page.mouse.move(...first);
    await this.page.mouse.down();
    for (const point of rest) await this.page.mouse.move(...point);
    await this.page.mouse.up();
  }

  /** With a finger, on a cell or a point. */
  async tap(stop) {
    const [point] = await this.#points([stop]);
    await (IS_FIREFOX
      ? this.page.evaluate(sendTouches, [point])
      : this.page.touchscreen.tap(...point));
  }

  /** A drag with a finger. Firefox gets only its events, so there it never scrolls. */
  async swipe(...stops) {
    const corners = await this.#points(stops);
    const between = ([x, y], [toX, toY]) =>
      [0.25, 0.5, 0.75, 1].map((share) => [x + share * (toX - x), y + share * (toY - y)]);
    const points = corners.flatMap((to, index) => (index ? between(corners[index - 1], to) : [to]));
    if (IS_FIREFOX) return this.page.evaluate(sendTouches, points);
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [index, [x, y]] of points.entries())
      await send(index ? "touchMove" : "touchStart", [{ x, y }]);
    // A finger that lifts while it moves flings the page, and the next tap only stops that.
    await this.page.waitForTimeout(150);
    await send("touchEnd", []);
    await session.detach();
  }

  async paste(text) {
    await this.press("Paste…");
    await this.page.fill("#paste-text", text);
    await this.press("Open");
  }

  async play(text) {
    await this.paste(text);
    await this.page.waitForSelector("#paste-dialog", { state: "hidden" });
    await this.settle();
  }

  async choose(genre) {
    await this.page.click("#genre");
    await this.page.fill("#genre-search", genre);
    await this.type("Enter");
    await this.page
      .locator("#text", { hasText: new RegExp(`^${genre}\\s`) })
      .waitFor({ state: "attached" });
    await this.settle();
  }

  /** With PENCILSAT_SHOTS set to a folder, keeps a screenshot there. */
  async shoot(name) {
    await this.settle();
    const folder = process.env.PENCILSAT_SHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }
}

function sendTouches(points) {
  const target = document.elementFromPoint(...points[0]);
  const finger = { bubbles: true, isPrimary: true, pointerId: 9, pointerType: "touch" };
  const send = (type, [clientX, clientY]) =>
    target.dispatchEvent(new PointerEvent(type, { ...finger, clientX, clientY }));
  points.forEach((point, index) => send(index ? "pointermove" : "pointerdown", point));
  send("pointerup", points.at(-1));
}
