// One browser for all tests, and a tab as a player works it.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { serveAround } from "./site.js";

export const isFirefox = process.env.PLAYER === "firefox";
export const UPRIGHT = { width: 360, height: 640, isMobile: true, hasTouch: true };
export const SIDEWAYS = { ...UPRIGHT, width: 740, height: 340 };
const DEADLINE_MS = 60_000;

function find(...names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((it) => join(folder, it)));
  const found = places.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH: \`make browsers\` installs it`);
  return found;
}

const browser = await puppeteer.launch({
  timeout: DEADLINE_MS,
  ...(isFirefox
    ? { browser: "firefox", executablePath: find("firefox-esr", "firefox") }
    : {
        executablePath: find("chromium", "chromium-browser", "google-chrome"),
        pipe: true,
        args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      }),
});
after(() => browser.close());

/** Waits until what `look` gives passes a test or matches a pattern, and returns it. */
export async function until(look, wanted = Boolean) {
  for (const start = Date.now(); ; await delay(50)) {
    const seen = await look();
    if (wanted instanceof RegExp ? wanted.test(seen) : wanted(seen)) return seen;
    if (Date.now() - start > DEADLINE_MS) throw new Error(`never ${wanted} of ${look}, but ${JSON.stringify(seen)}`);
  }
}

export class Tab {
  /** `inFrame` puts the game inside a page from another port. */
  static async open(test, site, { screen = { width: 700, height: 560 }, inFrame = false } = {}) {
    const page = await browser.newPage();
    const tab = Object.assign(new Tab(), { page, inFrame, hasTouch: screen.hasTouch, requests: [] });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on("request", (request) => tab.requests.push(request.url()));
    test.after(async () => {
      await page.close();
      if (errors.length) throw errors[0];
    });
    page.setDefaultTimeout(DEADLINE_MS);
    await page.setViewport(screen);
    await page.goto(inFrame ? await serveAround(test, site.url) : site.url);
    return tab;
  }

  get frame() {
    return this.page.frames()[this.inFrame ? 1 : 0];
  }

  run(script, ...args) {
    return this.frame.evaluate(script, ...args);
  }

  text(selector) {
    return this.frame.$eval(selector, (it) => it.textContent);
  }

  state() {
    return this.run(() => document.body.dataset.state);
  }

  reaches(state) {
    return until(() => this.state(), new RegExp(`^${state}$`));
  }

  async box(selector) {
    return (await this.frame.$(selector)).boundingBox();
  }

  /** A point of an element, by fractions of its size. */
  async point(selector, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await this.box(selector);
    return [x + width * across, y + height * down];
  }

  /** Clicks or taps. */
  async press(selector, ...where) {
    const point = await this.point(selector, ...where);
    await (this.hasTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** A stored file's text and stamp. */
  stored(path) {
    return this.run(async (path) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      if (!(await indexedDB.databases()).length) return {};
      const database = await result(indexedDB.open("mode13-saves"));
      const all = await result(database.transaction("games").objectStore("games").getAll());
      database.close();
      const file = all.find((it) => it.path === path && it.contents);
      return file ? { text: new TextDecoder().decode(file.contents), stamp: file.stamp } : {};
    }, path);
  }

  holds(path, pattern) {
    return until(async () => (await this.stored(path)).text ?? "", pattern);
  }

  /** Starts WITNESS.EXE, and waits until it takes keys. */
  async play(button = "#buttons button") {
    const { stamp } = await this.stored("SEEN.TXT");
    await this.press(button);
    // The last run's file may yet come out of the journal, but that one lists keys.
    await until(() => this.stored("SEEN.TXT"), (it) => it.stamp !== stamp && it.text?.includes("pressed=\n"));
    await this.reaches("playing");
  }

  /** Pauses with the page's button, and quits. */
  async quit() {
    if ((await this.state()) === "playing") await this.press("#pause");
    await this.reaches("paused");
    await this.press("#quit");
    await this.reaches("ended");
  }

  /** Waits until WITNESS.EXE reports something. */
  sees(pattern) {
    return this.holds("SEEN.TXT", pattern);
  }

  /** Red, green and blue at fractions of the picture. */
  pixel(x, y) {
    return this.frame.$eval("canvas", (it, x, y) => [...it.getContext("2d").getImageData(it.width * x, it.height * y, 1, 1).data], x, y);
  }

  picture() {
    return this.frame.$eval("canvas", (it) => it.toDataURL());
  }

  /** Keeps a screenshot to look at, if `SCREENSHOTS` names a folder. */
  async shoot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
