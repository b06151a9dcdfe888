import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./site.js";
import { SIDEWAYS, Tab, UPRIGHT, isFirefox, until } from "./tab.js";

const skip = isFirefox && "it emulates no phone";

async function assertInReach(tab, ...selectors) {
  const { width, height } = tab.page.viewport();
  for (const selector of selectors) {
    const box = await tab.box(selector);
    assert.ok(box.width >= 44 && box.height >= 44, `${selector} is small`);
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${selector} is cut off`);
    assert.equal(await tab.frame.$eval(selector, (it) => getComputedStyle(it.parentElement).opacity), "1");
  }
}

test("a phone shows, steers, names, pauses and leaves a game", { skip }, async (t) => {
  const tab = await Tab.open(t, await serve(t, "one"), { screen: UPRIGHT });
  const { touchscreen } = tab.page;
  assert.match(await tab.text("h1"), /^Été <\/title> "%1" & @@launch@@ 遊 and/);
  assert.equal(await tab.page.title(), await tab.text("h1"));
  assert.match(await tab.text("#instructions"), /^<img src=x> is text/);
  assert.ok(await tab.frame.$eval("#instructions", (it) => parseFloat(getComputedStyle(it).fontSize) >= 16));
  for (const [name, screen] of Object.entries({ SIDEWAYS, UPRIGHT })) {
    await tab.page.setViewport(screen);
    await assertInReach(tab, "#buttons button", "#full-screen");
    await tab.shoot(`cover-${name}`);
  }
  await tab.play();
  for (const screen of [SIDEWAYS, UPRIGHT]) {
    await tab.page.setViewport(screen);
    await assertInReach(tab, "#pad", "#actions button", "#touch-escape", "#type", "#pause", "#full-screen");
  }

  const thumb = await touchscreen.touchStart(...(await tab.point("#pad", 0.9, 0.5)));
  const finger = await touchscreen.touchStart(...(await tab.point("#actions button")));
  await tab.sees(/held=Space,Right\n/);
  await finger.end();
  await thumb.move(...(await tab.point("#pad", 0.1, 0.1)));
  await tab.sees(/held=Up,Left\n/);
  await thumb.end();
  await tab.press("canvas");
  await tab.press("#touch-escape");
  await tab.sees(/(?=.*Mouse Left,)(?=.*Escape,).*\nheld=\n/);

  await tab.press("#type");
  for (const key of ["\u21e7", "j", "o", "x", "\u232b", "Enter"]) await tab.press(`#letters button::-p-text(${key})`);
  await tab.sees(/Backspace,.*scores= *Jox\n/s);

  await tab.press("#pause");
  await assertInReach(tab, "#resume", "#quit");
  await tab.shoot("paused-UPRIGHT");
  await tab.quit();
});

test("a game's own touch controls work in a frame", { skip }, async (t) => {
  const tab = await Tab.open(t, await serve(t, "several"), { screen: UPRIGHT, inFrame: true });
  const [button, frame] = [await tab.box("article:nth-child(2) button"), await tab.box("body")];
  assert.ok(button.y + button.height < frame.y + frame.height, "the second game is out of sight");
  await tab.play("article:nth-child(2) button");
  // Play takes the whole screen, where the controls leave the picture clear.
  await until(() => Promise.all([tab.box("canvas"), tab.box("#pad")]), ([picture, pad]) => picture.y + picture.height < pad.y);
  assert.equal(await tab.text("#actions"), "<u>FireTabEnter");
  await tab.page.touchscreen.touchStart(...(await tab.point("#pad", 0.22, 0.15)));
  await tab.page.touchscreen.touchStart(...(await tab.point("#actions button")));
  await tab.sees(/held=W,LeftCtrl\n/);

  await tab.run(() => document.exitFullscreen());
  await tab.reaches("paused");
  await until(() => tab.run(() => innerHeight), (it) => it === frame.height);
  await tab.shoot("small-paused");
});
