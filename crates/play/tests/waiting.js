// Work that takes long, and requests that fail.

import assert from "node:assert/strict";
import { SITE, servePlay } from "./hosts.js";
import { KAKURO, NURIKABE, SOLVED, sparse, visit } from "./visitor.js";

const ENDLESS = sparse("nurikabe", 40, 40, { r4c4: 400, r21c10: 90, r31c31: 400, r9c34: 300 });

visit(
  "the board is played while the library works, and the work can be stopped",
  async (visitor, page) => {
    await visitor.play(ENDLESS);
    await visitor.said("work", /\d s/);
    await visitor.cell("r1c1").click();
    assert.equal(await visitor.label("r1c1"), "shaded");
    await page.dblclick("#solve");
    await visitor.press("Stop");
    await visitor.said("verdict", "Its answers were not sought.");
    assert.equal(await visitor.text("trouble"), "");
    assert.equal(await visitor.text("notice"), "Stopped.");
    assert.ok(await page.isHidden("#work"));

    await visitor.press("Generate…");
    await page.fill("#generate-size", "50 x 50");
    await visitor.press("Generate");
    await page.locator("#generate-dialog .work", { hasText: /[1-9] s/ }).waitFor();
    await visitor.shoot("generating");
    await visitor.press("Cancel");
    await visitor.play(NURIKABE);
    await visitor.said("verdict", "exactly one answer");
  },
);

visit(
  "nothing that was said goes stale while the server is away",
  async (first, _, context) => {
    const own = await servePlay();
    context.after(own.stop);
    const visitor = await first.openTab(own.url);
    await visitor.play(KAKURO);
    await visitor.press("Solve");
    assert.equal(await visitor.text("state"), SOLVED);
    const download = visitor.page.locator("#sizes button").first();
    await download.waitFor();
    await own.stop();
    await download.click();
    await visitor.said("trouble", /^The server does not answer/);
    await visitor.press("Erase");
    assert.match(await visitor.text("trouble"), /^The server does not answer/);
    assert.equal(await visitor.text("state"), "");

    const again = await servePlay("--port", new URL(own.url).port);
    context.after(again.stop);
    await visitor.press("Undo");
    assert.deepEqual([await visitor.text("state"), await visitor.text("trouble")], [SOLVED, ""]);
  },
  { skip: SITE && "it has no server" },
);
