// Serves a packaged page on loopback. Each server has a port, and so browser storage, of its own.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

async function listen(test, answer) {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** A function in `faults`, under a file's path, answers in the server's place. */
export async function serve(test, name) {
  const faults = {};
  const url = await listen(test, async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.slice(1) || "index.html";
    const body = await readFile(join(process.env.SITES, name, path)).catch(() => null);
    if (faults[path]) return faults[path](response, body);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });
  return { url, faults };
}

/** A long page, as a jam site has, with the game in a frame. */
export const serveAround = (test, url) =>
  listen(test, (_, response) => {
    response.writeHead(200, { "Content-Type": "text/html" });
    response.end(`<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
      <body style="margin: 0; height: 4000px"><p style="height: 40px; margin: 0">A jam</p>
      <iframe src="${url}" allow="fullscreen" style="border: 0; width: min(640px, 100vw); aspect-ratio: 4/3"></iframe>
      <button id="rate">Rate it</button>`);
  });
