// Starts the program and a Chromium, and acts on the page as a player would.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../../..");
const PROGRAM = process.env.PENCILSAT ?? join(ROOT, "target/debug/pencilsat");

export const command = (...words) =>
  execFileSync(PROGRAM, words, { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity });

export async function serve(...inputs) {
  const server = spawn(PROGRAM, ["play", "--port", "0", ...inputs], { cwd: ROOT });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => server.kill() };
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-quic"],
  });
}

export class Visitor {
  static async open(browser, url, options) {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 900 },
      ...options,
    });
    const visitor = Object.assign(new Visitor(), { page: await context.newPage(), errors: [] });
    visitor.page.on("pageerror", (error) => visitor.errors.push(error));
    await visitor.page.goto(url);
    await visitor.settle();
    return visitor;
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

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async type(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  async centre(name) {
    const { x, y, width, height } = await this.cell(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async drag(...cells) {
    await this.page.mouse.move(...(await this.centre(cells[0])));
    await this.page.mouse.down();
    for (const cell of cells) await this.page.mouse.move(...(await this.centre(cell)));
    await this.page.mouse.up();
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
    await this.page.selectOption("#genre", genre);
    await this.page
      .locator("#text", { hasText: new RegExp(`^${genre}\\b`) })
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
