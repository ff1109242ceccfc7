// Starts a browser, and a host for the page: `pencilsat play`, or with PENCILSAT_SITE a plain web
// server for that folder. PENCILSAT_BROWSER is `chromium` or `firefox`, or the path of either.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../../..");
const PROGRAM = process.env.PENCILSAT ?? join(ROOT, "target/debug/pencilsat");
const BROWSER = process.env.PENCILSAT_BROWSER ?? "chromium";
export const SITE = process.env.PENCILSAT_SITE;
export const IS_FIREFOX = basename(BROWSER).includes("firefox");

export const command = (...words) =>
  execFileSync(PROGRAM, words, { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });

export async function servePlay(...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(PROGRAM, ["play", ...port, ...words], { cwd: ROOT });
  const [url] = await once(createInterface(server.stdout), "line");
  const ended = once(server, "exit");
  return { url, stop: () => (server.kill(), ended) };
}

/** As the least of hosts does: from a subfolder, and with no type for WebAssembly. */
async function serveFolder(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer((request, response) => {
    const name = request.url.match(/^\/class\/([\w.-]*)$/)?.[1] ?? "none";
    const file = join(folder, name || "index.html");
    const headers = { "Content-Type": types[extname(file)] ?? "application/octet-stream" };
    readFile(file).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/class/`, stop: () => server.close() };
}

export const serve = () => (SITE ? serveFolder(resolve(ROOT, SITE)) : servePlay());

export function launch(downloadsPath) {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = folders.map((folder) => resolve(folder, BROWSER)).find(existsSync);
  // Only this channel drives a Firefox that Playwright has not patched.
  if (IS_FIREFOX) return firefox.launch({ executablePath, downloadsPath, channel: "moz-firefox" });
  const args = ["--disable-background-networking", "--disable-quic"];
  return chromium.launch({ executablePath, downloadsPath, args });
}
