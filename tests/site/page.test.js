// Drives the page that `tilewright site` writes, opened from a folder, in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const markup = '<img src=x onerror="document.body.remove()">';
const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
const tilewright = (/** @type {string[]} */ ...words) =>
  execFileSync(process.env.TILEWRIGHT ?? "tilewright", words, { cwd: folder });

/**
 * @param {string} name
 * @param {object[]} objects
 */
function writeMap(name, objects) {
  const size = { width: 40, height: 30 };
  const layers = [
    { type: "tilelayer", name: "ground", ...size, data: Array(size.width * size.height).fill(1) },
    { type: "objectgroup", name: "things", objects },
  ];
  const tilesets = [{ firstgid: 1, source: "../grass.tsx" }];
  const map = { type: "map", orientation: "orthogonal", ...size, tilewidth: 16, tileheight: 16, tilesets, layers };
  writeFileSync(join(folder, "game", name), JSON.stringify(map));
}

/** @param {Record<string, string | number>} values */
const properties = (values) =>
  Object.entries(values).map(([name, value]) => ({ name, value, type: typeof value === "string" ? "string" : "int" }));

mkdirSync(join(folder, "game"));
tilewright("tileset", "new", "grass", "--color", "54a84b", "-o", "grass.tsx");
writeMap("field.tmj", [
  { id: 1, name: "gate", x: 320, y: 240, properties: properties({ link_map: "town.tmj", link_x: 3, link_y: 4 }) },
]);
writeMap("town.tmj", [{ id: 1, name: `sign ${markup}`, x: 96, y: 80, properties: properties({ [markup]: markup }) }]);
writeMap("town-b.tmj", [{ id: 1, name: "post", x: 8, y: 8, properties: properties({ reads: "signal" }) }]);
tilewright("site", "game", "--title", markup, "-o", "www");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Fails the test if the page throws, or asks for anything outside its folder.
 * @param {import("node:test").TestContext} context
 * @param {import("playwright-core").BrowserContextOptions} device
 */
async function open(context, hash = "", device = {}) {
  const page = await browser.newPage(device);
  const root = `${pathToFileURL(join(folder, "www"))}/`;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "requestfailed",
    (request) => request.failure()?.errorText.includes("NOT_FOUND") && faults.push(request.url()),
  );
  page.on(
    "request",
    (request) => /^data:/.test(request.url()) || request.url().startsWith(root) || faults.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${root}index.html${hash}`);
  return page;
}

test("the address keeps the view, and enlarged pixels are crisp", async (context) => {
  const page = await open(context, "#map=town&x=100&y=120&zoom=1");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.waitForURL(/#map=town&x=100&y=120&zoom=2$/);
  await page.reload();
  const tile = page.locator('.leaflet-tile-loaded[src$="town/2/0/0.png"]');
  assert.equal((await tile.boundingBox())?.width, 1024);
  assert.equal(await tile.evaluate((image) => getComputedStyle(image).imageRendering), "pixelated");
});

test("a door leads to its cell of the other map, and Back returns", async (context) => {
  const page = await open(context);
  await page.locator("#map").click();
  await page.getByRole("link", { name: "Go to town" }).click();
  await page.waitForURL(/#map=town&x=56&y=72&zoom=0$/);
  await page.goBack();
  await page.locator("[aria-current]", { hasText: "field" }).waitFor();
});

test("search finds an object of another map, whose words stay text", async (context) => {
  const page = await open(context);
  await page.getByRole("searchbox").fill("SIGN");
  await page.keyboard.press("Enter");
  const popup = page.locator(".leaflet-popup-content");
  assert.equal(await popup.locator("h2").textContent(), `sign ${markup}`);
  assert.deepEqual(await popup.locator("th, td").allTextContents(), [markup, markup]);
  await page.locator("#map").hover();
  await page.locator(".leaflet-tooltip", { hasText: markup }).waitFor();
  assert.ok((await page.title()).endsWith(markup));
  assert.equal(await page.locator("img:not(.leaflet-tile)").count(), 0);
});

test("a name comes before a property, which says why it was found", async (context) => {
  const page = await open(context, "#map=town-b");
  assert.deepEqual(await page.locator("#list a").allTextContents(), ["field", "town", "town-b"]);
  await page.getByRole("searchbox").fill("sign");
  assert.deepEqual(await page.locator("#list small").allTextContents(), ["town", "reads: signal · town-b"]);
});

test("on a phone the map fills the screen, and the list opens over it", async (context) => {
  const page = await open(context, "#map=gone&x=no", { viewport: { width: 360, height: 640 }, hasTouch: true });
  assert.equal((await page.locator("#map").boundingBox())?.width, 360);
  assert.equal(await page.getByRole("searchbox").isVisible(), false);
  await page.getByRole("button", { name: "Browse" }).tap();
  await page.getByRole("link", { name: "town", exact: true }).tap();
  await page.waitForURL(/#map=town&/);
  assert.equal(await page.getByRole("searchbox").isVisible(), false);
});
