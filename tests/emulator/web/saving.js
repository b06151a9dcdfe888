import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./site.js";
import { Tab, until } from "./tab.js";

async function score(tab, name) {
  await tab.keys(...name, "Enter");
  await tab.holds("WITNESS.TOP", new RegExp(name));
}

async function replay(tab) {
  await tab.page.reload();
  await tab.play();
}

/** Has writes to the database fail while `window.isFull`. */
const breakWrites = (tab) =>
  tab.run(() => {
    const { put } = IDBObjectStore.prototype;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (file, key) {
      if (!window.isFull) return put.call(this, file, key);
      throw new DOMException("full", "QuotaExceededError");
    };
  });

test("two tabs add their scores to those of the first release", async (t) => {
  const site = await serve(t, "one");
  const first = await Tab.open(t, site);
  await first.run(async () => {
    const zip = new Uint8Array(await (await fetch("old-saves.zip")).arrayBuffer());
    const request = indexedDB.open("mode13-saves");
    request.onupgradeneeded = () => request.result.createObjectStore("games").put(zip, `WITNESS/${document.title}`);
    await new Promise((resolve) => (request.onsuccess = resolve));
  });
  await first.play();
  await first.sees(/scores=old\n/);
  const second = await Tab.open(t, site);
  await second.play();
  await score(second, "bob");
  await second.sees(/scores=old,bob\n/);
  await first.page.bringToFront();
  await first.reaches("paused");
  await until(() => first.box("#behind"));
  await first.shoot("behind");
  await first.press("#resume");
  await first.reaches("playing");
  await score(first, "ann");
  // Unlike the scores, this file is replaced unread.
  await until(() => Promise.all(["SEEN.B01", "SEEN.B02"].map(async (it) => (await first.stored(it)).text)), /typed=\npressed=[BO,]+\w*Enter/);
  await second.page.bringToFront();
  await replay(second);
  await second.sees(/scores=old,bob,ann\n/);

  // The first tab is now behind, and what it saves as it quits must not replace the second's.
  await second.keys("x");
  await second.sees(/typed=x\n/);
  await second.quit();
  await first.page.bringToFront();
  await first.quit();
  await first.holds("LAST.B01", /^typed=$/);
  assert.equal((await first.stored("LAST.SAV")).text, "typed=x");
});

test("a tab that has not seen another's files erases none", async (t) => {
  const tab = await Tab.open(t, await serve(t, "one"));
  await tab.run(async () => {
    const { Saves } = await import("./page/saves.js");
    const [one, other] = [0, 1].map(() => new Saves("id", () => {}));
    await Promise.all([one.readAll(), other.readAll()]);
    const file = (path, text) => [path, new TextEncoder().encode(text)];
    one.write([file("A.SAV", "a"), file("BOTH.SAV", "one")]);
    other.write([file("B.INI", "b"), file("BOTH.SAV", "other")]);
  });
  await tab.holds("BOTH.B01", /o/);
  const texts = await Promise.all(["A.SAV", "B.INI", "BOTH.SAV", "BOTH.B01"].map(async (it) => (await tab.stored(it)).text));
  assert.deepEqual(texts.sort(), ["a", "b", "one", "other"]);
});

test("a save outlasts a reload at once, and failed writes", async (t) => {
  const tab = await Tab.open(t, await serve(t, "one"), { inFrame: true });
  await tab.play();
  // The page reloads as the file comes out of the emulator, before any write can end.
  await tab.run(async () => {
    const { Saves } = await import("./page/saves.js");
    const { write } = Saves.prototype;
    Saves.prototype.write = function (files) {
      write.call(this, files);
      if (files.some(([path]) => path === "WITNESS.TOP")) location.reload();
    };
  });
  await Promise.all([tab.frame.waitForNavigation(), tab.keys("a", "Enter")]);
  await tab.play();
  await tab.sees(/scores=a\n/);

  await breakWrites(tab);
  await tab.run(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...args) {
      if (!window.hasRoom) throw new DOMException("full", "QuotaExceededError");
      setItem.apply(this, args);
    };
  });
  await tab.keys("b", "Enter");
  await until(() => tab.text("#notice"), /Still trying/);
  await tab.run(() => Object.assign(window, { isFull: false, hasRoom: true }).isFull);
  await tab.sees(/scores=a,b\n/);
  await until(() => tab.text("#notice"), /^$/);

  await tab.run(() => (window.isFull = true));
  await tab.keys("c", "Enter");
  await until(() => tab.run(() => Object.values(localStorage).join()), /WITNESS\.TOP/);
  await replay(tab);
  await tab.sees(/typed=\npressed=\n.*scores=a,b,c\n/s);
});

test("SETUP's choice of keyboard is kept, and is not applied twice", async (t) => {
  const site = await serve(t, "one");
  const tab = await Tab.open(t, site);
  await tab.press("#buttons .minor");
  await until(() => tab.pixel(0.825, 0.245), (rgb) => rgb.slice(0, 3).every((it) => it > 160 && it < 180));
  await tab.keys("k", "Enter", "Enter", "g", "Enter", "Escape", "e", "Enter");
  await tab.reaches("ended");
  await tab.holds("CONFIG.INI", /Keyboard=gr/);
  await replay(tab);
  await tab.run(() => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyY", key: "z" })));
  await tab.sees(/typed=z/);
  const isLocal = (url) => url.includes(site.url) || url.startsWith("data:");
  assert.deepEqual(tab.requests.filter((it) => !isLocal(it)), []);
});
