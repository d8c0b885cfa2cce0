// Drives the installed Chromium or Firefox for a test, and reads back what the charts show.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import playwright from 'playwright-core';

const TIMEOUT_MS = 60_000;

/** The headless shell is the same engine without a window, and takes 40% less processor time. */
const CHROMIUMS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** With no proxy and no names, Firefox's own services reach nothing. The tests use 127.0.0.1. */
const OFFLINE_FIREFOX = {
  'network.proxy.type': 0,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'dom.push.connection.enabled': false,
};

/** @param {string[]} names */
const findProgram = (names) => names
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

/** @param {string} [downloadsPath] A folder for the files that pages save. */
export function launchBrowser(downloadsPath) {
  const executablePath = process.env.CHROMIUM ?? findProgram(CHROMIUMS);
  assert.ok(executablePath, 'No Chromium on PATH. Install it, or name one in CHROMIUM.');
  return playwright.chromium.launch({ executablePath, downloadsPath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Playwright's usual driver needs a patched Firefox. This one speaks WebDriver BiDi to the stock
 * one, but it cannot choose a folder, and reports no downloads.
 * @param {string} downloadsPath
 */
export function launchFirefox(downloadsPath) {
  const executablePath = process.env.FIREFOX ?? findProgram(['firefox-esr', 'firefox']);
  assert.ok(executablePath, 'No Firefox on PATH. Install it, or name one in FIREFOX.');
  const firefoxUserPrefs = {
    ...OFFLINE_FIREFOX,
    'browser.download.folderList': 2,
    'browser.download.dir': downloadsPath,
    'browser.download.alwaysOpenPanel': false,
    'dom.ipc.processPrelaunch.enabled': false, // Spare processes only cost time.
  };
  return playwright._bidiFirefox.launch({ executablePath, firefoxUserPrefs });
}

/** Runs in the page: keeps where each text of a canvas's latest frame was painted. */
function recordPaintedText() {
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect, fillText } = prototype;
  prototype.clearRect = function (...args) {
    this.canvas.painted = {};
    clearRect.apply(this, args);
  };
  prototype.fillText = function (text, x, y) {
    (this.canvas.painted ??= {})[text] = x;
    fillText.call(this, text, x, y);
  };
}

/**
 * Runs `steps` on a page in a fresh profile, and fails on any uncaught exception or console error.
 * Chromium logs each refused request as an error, so `refusals` matches those that a test provokes.
 * @param {import('playwright-core').Browser} browser
 * @param {import('playwright-core').BrowserContextOptions & { refusals?: RegExp }} options
 * @param {(page: import('playwright-core').Page) => Promise<void>} steps
 */
export async function withPage(browser, { refusals, ...options }, steps) {
  const context = await browser.newContext({ locale: 'en-US', ...options });
  const errors = [];
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (message) => {
      if (message.type() === 'error' && !refusals?.test(message.text())) {
        errors.push(`${message.text()} (${message.location().url})`);
      }
    });
    await page.addInitScript(recordPaintedText);
    await steps(page);
  } finally {
    await context.close();
    assert.deepEqual(errors, []); // Also after a failed step, which an error here may explain.
  }
}

/** Waits for an element that has this text. */
export const shows = (scope, selector, hasText) =>
  scope.locator(selector, { hasText }).first().waitFor();

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

/**
 * Presses a button, and gives the file that the page then saves.
 * @param {import('playwright-core').Locator} scope
 * @param {string} name
 */
export async function saved(scope, name) {
  const [file] = await Promise.all([scope.page().waitForEvent('download'), press(scope, name)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/**
 * A chart's series, and the BLOCK_DIM at which each text was painted.
 * @param {import('playwright-core').Page} page
 * @param {string} name
 */
export function readChart(page, name) {
  return page.locator(`.chart.${name} canvas`).evaluate((canvas) => {
    const { data, scales } = window.Chart.getChart(canvas);
    return {
      series: data.datasets.map(({ label, data: points }) =>
        ({ label, points: points.map(({ x, y }) => [x, y]) })),
      painted: Object.fromEntries(Object.entries(canvas.painted)
        .map(([text, pixel]) => [text, Math.round(scales.x.getValueForPixel(pixel))])),
    };
  });
}

/**
 * @param {import('playwright-core').Page} page
 * @param {string} name
 * @param {number} blockDim
 */
export async function clickChart(page, name, blockDim) {
  const canvas = page.locator(`.chart.${name} canvas`);
  const x = await canvas.evaluate(
    (element, value) => window.Chart.getChart(element).scales.x.getPixelForValue(value), blockDim);
  await canvas.click({ position: { x, y: 100 } });
}

/**
 * Fails on any WCAG 2.1 A or AA violation that axe finds on the page as it stands.
 * @param {import('playwright-core').Page} page
 */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    () => window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), []);
}
