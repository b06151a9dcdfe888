// The games on a phone. Their screens are mostly told apart by the files that they write.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { serve } from "./site.js";
import { SIDEWAYS, Tab, UPRIGHT, until } from "./tab.js";

/** Longer than a fade, and than the wait before a name is taken. */
const SCREEN_MS = 1500;
const PAD = { up: [0.5, 0.1], down: [0.5, 0.9], left: [0.1, 0.5], right: [0.9, 0.5] };

async function start(t, title, options) {
  const tab = await Tab.open(t, await serve(t, "GAMES-web"), options);
  await tab.shoot(`${title}-cover`);
  const button = `#buttons button::-p-text(${title})`;
  await tab.frame.$eval(button, (it) => it.scrollIntoView({ block: "nearest" }));
  await tab.press(button);
  // No DOS screen packs as badly as a title does.
  await until(() => tab.picture(), (it) => it.length > 15_000);
  await delay(SCREEN_MS);
  return tab;
}

async function touch(tab, ...steps) {
  for (const step of steps) {
    if (step === "wait") await delay(SCREEN_MS);
    else if (step in PAD) await tab.press("#pad", ...PAD[step]);
    else await tab.press(step === "Esc" ? "#touch-escape" : `#actions ::-p-text(${step})`);
    await delay(200);
  }
}

test("GEMS keeps an option without Back, and takes a name", async (t) => {
  const tab = await start(t, "Gems", { screen: UPRIGHT });
  await touch(tab, "down", "Enter", "left");
  await tab.holds("GEMS.INI", /Music=7/);
  await touch(tab, "Esc", "up", "Enter", "wait", "left", "Cycle", "Drop", "wait");
  await tab.shoot("Gems-playing");
  await touch(tab, "Esc", "up", "Enter", "wait", "wait");
  await tab.press("#type");
  for (const key of "marie") await tab.press(`#letters button:not(.wide)::-p-text(${key})`);
  await delay(200);
  await tab.shoot("Gems-name");
  await tab.page.setViewport(SIDEWAYS);
  await tab.shoot("Gems-name-sideways");
  await tab.press("#letters ::-p-text(Enter)");
  await tab.holds("GEMS.TOP", /MARIE/);
});

test("CAVERNS saves when the page's Quit ends it", async (t) => {
  const tab = await start(t, "Caverns", { screen: SIDEWAYS });
  await touch(tab, "Enter", "wait");
  await tab.shoot("Caverns-card");
  const before = await until(() => tab.stored("CAVERN00.SAV"), (it) => it.text);
  await touch(tab, "Jump", "right", "Jump");
  await tab.quit();
  assert.notEqual((await tab.stored("CAVERN00.SAV")).text, before.text);
});

test("DUNGEON keeps its music off, in a frame", async (t) => {
  const tab = await start(t, "Dungeon", { screen: UPRIGHT, inFrame: true });
  await touch(tab, "down", "OK");
  await tab.shoot("Dungeon-help");
  await touch(tab, "Esc", "up", "OK", "wait", "right", "Esc", "down", "down", "OK");
  await tab.shoot("Dungeon-paused");
  await tab.holds("DUNGEON.OPT", /off/);
});

test("VAULT walks, shows its map, and saves where it got to", async (t) => {
  const tab = await start(t, "Vault", { screen: SIDEWAYS });
  await touch(tab, "Enter", "wait");
  const before = await until(() => tab.stored("VAULT00.SAV"), (it) => it.text);
  await touch(tab, "Cast", "wait", "up", "Step", "Cast");
  await tab.shoot("Vault-playing");
  await touch(tab, "Map");
  await tab.shoot("Vault-map");
  await tab.quit();
  assert.notEqual((await tab.stored("VAULT00.SAV")).text, before.text);
});

test("the adventure opens and closes its bag", async (t) => {
  const tab = await start(t, "Glowcap", { screen: UPRIGHT });
  await touch(tab, "Talk", "Talk", "wait");
  const middle = async () => String(await tab.pixel(0.5, 0.5));
  const village = await middle();
  await touch(tab, "Bag");
  await until(middle, (it) => it !== village);
  await tab.shoot("Adventure-bag");
  await touch(tab, "Bag");
  await until(middle, (it) => it === village);
});
