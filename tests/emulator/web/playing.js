import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./site.js";
import { Tab, isFirefox, until } from "./tab.js";

/** Taps keys of any layout, and returns whether the page kept each from the browser. */
const strike = (tab, ...events) =>
  tab.run((events) => {
    const send = (type, event) => !document.activeElement.dispatchEvent(new KeyboardEvent(type, { ...event, bubbles: true, cancelable: true }));
    return events.map((it) => [send("keydown", it), send("keyup", it)][0]);
  }, events);

const frames = (tab, count) =>
  tab.run(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

async function resume(tab, button = "#resume") {
  await tab.reaches("paused");
  await tab.press(button);
  await tab.reaches("playing");
}

test("in a frame", async (t) => {
  const site = await serve(t, "one");
  const tab = await Tab.open(t, site, { inFrame: true });
  const { page } = tab;
  async function assertNoScrolling() {
    await tab.keys("ArrowDown", "PageDown", "End", "ArrowDown");
    await frames(tab, 10);
    assert.equal(await page.evaluate(() => scrollY), 0);
  }

  await t.test("loading shows progress, and its keys stay inside", async () => {
    let finish;
    site.faults["game.zip"] = (response, body) => {
      response.write(body.subarray(0, 5000));
      finish = () => response.end(body.subarray(5000));
    };
    await tab.shoot("frame-cover");
    await tab.press("#buttons button");
    await until(() => tab.frame.$eval("progress", (it) => it.value), (it) => finish && it > 0.5 && it < 1);
    await tab.shoot("frame-loading");
    await assertNoScrolling();
    delete site.faults["game.zip"];
    finish();
    await tab.sees(/typed=/);
  });

  await t.test("an AZERTY keyboard types what its keys say", async () => {
    const azerty = { Semicolon: "m", KeyQ: "a", KeyR: "r", KeyI: "i", KeyE: "e", Digit6: "-", Digit2: "\u00e9", Slash: "!" };
    await strike(tab, ...Object.entries(azerty).map(([code, key]) => ({ code, key })));
    await page.keyboard.down("Shift");
    await strike(tab, { code: "Digit1", key: "1", shiftKey: true }, { code: "KeyW", key: "Z", shiftKey: true });
    await page.keyboard.up("Shift");
    await page.keyboard.down("Control");
    await strike(tab, { code: "Digit0", key: "@", ctrlKey: true, altKey: true, modifierAltGraph: true });
    await page.keyboard.up("Control");
    await tab.sees(/typed=marie-e!1Z@\n.*held=\n/s);
  });

  await t.test("Ctrl+C does not end the game, and the browser keeps its keys", async () => {
    await page.keyboard.down("Control");
    await tab.keys("c");
    await tab.sees(/,C,.*held=LeftCtrl\n/s);
    await page.keyboard.up("Control");
    const keys = ["F5", "F11", "F4"].map((it) => ({ code: it, key: it }));
    assert.deepEqual(await strike(tab, { code: "KeyL", key: "l", ctrlKey: true }, ...keys), [false, false, false, true]);
    assert.doesNotMatch(await tab.sees(/F4,/), /F5|F11/);
  });

  await t.test("a click outside pauses, and lets go of the keys", async () => {
    await page.keyboard.down("ArrowLeft");
    await tab.sees(/held=Left\n/);
    await page.mouse.click(20, 10);
    await tab.reaches("paused");
    await page.keyboard.up("ArrowLeft");
    assert.ok(await tab.box("#resume"));
    await tab.shoot("frame-paused");
    await until(async () => {
      const before = await tab.picture();
      await frames(tab, 15);
      return before === (await tab.picture());
    });
    await resume(tab);
    await tab.sees(/held=\n/);
    await tab.shoot("frame-playing");
  });

  await t.test("Tab pauses, and leads to a button for Esc and out of the frame", async () => {
    await tab.keys("Tab");
    await tab.reaches("paused");
    await tab.keys("Tab", "Enter");
    await tab.sees(/Escape,\n/);
    await tab.keys("Tab");
    await tab.reaches("paused");
    await tab.keys("Tab", "Tab", "Tab", "Tab");
    await until(() => page.evaluate(() => document.activeElement.id), /^rate$/);
    await page.evaluate(() => scrollTo(0, 0));
    await resume(tab);
  });

  await t.test("leaving full screen pauses", async () => {
    await tab.press("#full-screen");
    await until(() => tab.run(() => Boolean(document.fullscreenElement)));
    await tab.run(() => document.exitFullscreen());
    await tab.reaches("paused");
    await frames(tab, 10);
    await resume(tab);
  });

  await t.test("a gamepad is the joystick", async () => {
    const hold = (axes, ...down) =>
      tab.run((axes, down) => {
        const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: down.includes(at) }));
        navigator.getGamepads = () => [null, { mapping: "standard", axes, buttons }];
      }, axes, down);
    await hold([-1, 0.55]);
    await tab.sees(/stick=-2,1\n/);
    await hold([0, 0], 12);
    await tab.sees(/stick=0,-2\n/);
    for (const [button, name] of [[0, "Joy A"], [1, "Joy B"], [2, "Joy C"], [3, "Joy D"], [9, "Escape"]]) {
      await hold([0, 0], button);
      await tab.sees(new RegExp(`${name},\n`));
    }
    await tab.press("#pause");
    await hold([0, 0], 0);
    await frames(tab, 5);
    await hold([0, 0]);
    await tab.reaches("playing");
  });

  await t.test("sound is stereo", { skip: isFirefox && "it plays nothing without a sound device" }, async () => {
    await tab.run(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        const peaks = [0, 1].map((side) => Math.max(...this.buffer.getChannelData(side)));
        window.heard += ` ${peaks.map((it) => (it > 0.05 ? "loud" : it < 0.005 ? "silent" : "soft"))}`;
        start.call(this, when);
      };
    });
    for (const [key, heard] of [["F1", /loud,silent/], ["F2", /silent,loud/]]) {
      await tab.keys(key);
      await until(() => tab.run(() => window.heard), heard);
    }
  });

  await t.test("Quit ends the game, and keys still stay inside", async () => {
    await tab.quit();
    await assertNoScrolling();
  });
});

test("each of several games has its own text and keys", async (t) => {
  const tab = await Tab.open(t, await serve(t, "several"));
  assert.equal(await tab.text("article:nth-child(2)"), "<b>Witness</b>It says what it sees.Press <i>anything</i>.");
  await tab.press("#buttons button");
  const isGold = ([red, green, blue]) => red > 240 && green > 180 && green < 220 && blue < 130;
  await until(() => tab.pixel(0.2, 0.15), isGold);
  await tab.keys("ArrowDown");
  await until(() => tab.pixel(0.2, 0.2), isGold);
  await tab.keys("Escape");
  await tab.reaches("ended");

  await tab.play("article:nth-child(2) button");
  await strike(tab, { code: "KeyW", key: "z" }, { code: "Tab", key: "Tab" }, { code: "F5", key: "F5" });
  const [, pressed] = /pressed=(.*)/.exec(await tab.sees(/F5,/));
  assert.deepEqual(pressed.split(",").sort(), ["", "F5", "Tab", "W"]);
  await strike(tab, { code: "Tab", key: "Tab", shiftKey: true });
  await tab.reaches("paused");
});
