import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./site.js";
import { Tab, until } from "./tab.js";

// Firefox would report any other type for a worker as the page's own error.
const missing = (response) => response.writeHead(503, { "Content-Type": "text/javascript" }).end();
const FAULTS = [
  ["js-dos/wdosbox.wasm", missing, /wdosbox\.wasm did not arrive \(error 503\)/],
  ["js-dos/emulators.js", (response) => response.destroy(), /emulators\.js did not arrive/],
  ["game.zip", (response, body) => response.end(body.subarray(0, 9000)), /game\.zip arrived cut short or damaged/],
  ["js-dos/wdosbox.js", (response, body) => response.end(body.reverse()), /wdosbox\.js arrived cut short or damaged/],
  ["page/drive.js", missing, /a part of it did not arrive/],
  ["page/worker.js", missing, /a part of it did not arrive/],
  // The browser must not keep this for the next try.
  ["game.zip", (response) => response.writeHead(200, { "Cache-Control": "max-age=999" }).end("<html>Log in</html>"), /game\.zip arrived/],
];

test("a download that fails is named, and the next try works", async (t) => {
  const site = await serve(t, "one");
  const tab = await Tab.open(t, site);
  for (const [path, fault, message] of FAULTS) {
    site.faults[path] = fault;
    await tab.press("#buttons button");
    await until(() => tab.text("#message"), message);
    delete site.faults[path];
  }
  await tab.shoot("unloaded");
  await tab.play();
  await tab.keys("F3");
  await tab.reaches("failed");
  assert.equal(await tab.text("#message"), "The game stopped with an error.");
  await tab.shoot("failed");

  site.faults["page/keys.js"] = missing;
  await tab.page.reload();
  await until(() => tab.box("#broken"));
});
