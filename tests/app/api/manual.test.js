// Runs the manual's examples against a real server, and follows its links.
//
// An example is an `sh` block. The `json` or `text` block after it is a part of what it prints.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { OPERATOR_CACHE, scratchFolder, startServer, waitFor } from './server.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const CODE_BLOCK = /^```(\w*)\n(.*?)^```$/gms;
const MORE = '...';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const openApi = JSON.parse(read('configs/openapi.json'));
const isMissing = (program) => spawnSync(program, ['--version']).status !== 0;
const needs = (...programs) => ({ skip: programs.some(isMissing) && !process.env.CI });

function examplesIn(markdown) {
  const blocks = [...markdown.matchAll(CODE_BLOCK)]
    .map(([, language, text]) => ({ language, text }));
  return blocks
    .map((block, index) => ({ ...block, shown: blocks[index + 1] }))
    .filter(({ language, text }) => language === 'sh' && !text.startsWith('./dev run'));
}

/**
 * Whether `real` is as the manual shows it. An object may have more fields, a fraction more digits,
 * and an array that ends in `...` more items.
 */
function agrees(shown, real) {
  if (Array.isArray(shown)) {
    return Array.isArray(real) && (shown.at(-1) === MORE
      ? shown.slice(0, -1).every((item) => real.some((other) => agrees(item, other)))
      : shown.length === real.length && shown.every((item, index) => agrees(item, real[index])));
  }
  if (typeof shown === 'object' && shown !== null) {
    return Object.entries(shown).every(([key, value]) => agrees(value, real?.[key]));
  }
  if (typeof shown === 'number' && typeof real === 'number' && !Number.isInteger(shown)) {
    const digits = shown.toExponential().replace(/e.*|\D/g, '').length;
    return shown === Number(real.toPrecision(digits));
  }
  return shown === real;
}

function prints({ language, text }, output) {
  if (language === 'json') {
    return agrees(JSON.parse(text.replaceAll(`${MORE}]`, `"${MORE}"]`)), JSON.parse(output));
  }
  const lines = output.split(/\r?\n/);
  return language === 'text' && text.trimEnd().split('\n').every((line) => lines.includes(line));
}

/** Runs a page's examples in order, as its reader would. */
async function follow(page) {
  const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
  const folder = scratchFolder();
  const examples = examplesIn(read(page));
  assert.ok(examples.length > 0, `${page} has no examples`);
  for (const { text, shown } of examples) {
    const script = text.replaceAll('localhost:8080', new URL(server.url).host);
    assert.notEqual(script, text, `This is not addressed to localhost:8080:\n${text}`);
    const { stdout } = await promisify(execFile)('bash', ['-e', '-o', 'pipefail', '-c', script], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder },
    });
    assert.ok(shown && prints(shown, stdout), `${text}\nshould print\n${shown?.text}\nbut printed\n${stdout}`);
    await waitFor('the runs to end', async () =>
      (await server.get('/runs')).json.runs.every(({ status }) => status === 'done'));
  }
  await server.stop();
}

test('a reply that is not as shown is caught', () => {
  const output = '{"a": 0.16667, "b": [1, 2], "c": null}';
  const shows = (text) => prints({ language: 'json', text }, output);
  assert.ok(shows('{"a": 0.167, "b": [2, ...], "c": null}'));
  for (const text of ['{"a": 0.166}', '{"a": 0}', '{"b": [1]}', '{"b": [3, ...]}', '{"d": null}']) {
    assert.ok(!shows(text), text);
  }
  assert.ok(!prints({ language: 'text', text: 'null\n' }, output));
});

test('the API page\'s examples print what it shows', needs('curl'), () => follow('docs/api.md'));

// The OpenAPI test calls every route.
test('the API page lists every route, and every error code', () => {
  const page = read('docs/api.md');
  const listed = [...page.matchAll(/^\| (`\/.*?) \| (.*?) \|/gm)].flatMap(([, paths, methods]) =>
    paths.match(/\/[^`]*/g).flatMap((path) => methods.split(', ').map((it) => `${it} ${path}`)));
  const routes = Object.entries(openApi.paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`));
  assert.deepEqual(listed.sort(), routes.sort());

  const codes = [...page.matchAll(/^\| \d{3} `(\w+)`/gm)].map(([, code]) => code);
  assert.deepEqual(codes, openApi.components.schemas.Error.properties.error.properties.code.enum);
});

const prose = (page) => read(page).replace(CODE_BLOCK, '');

const anchorsIn = (page) => [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
  heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));

test('every link between the pages leads somewhere', () => {
  const pages = ['.', 'docs'].flatMap((folder) => readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)));
  const links = pages.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) =>
      ({ page, target: path ? join(dirname(page), path) : page, anchor })));
  assert.ok(links.length > pages.length);
  assert.deepEqual(links.filter(({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor))), []);
});

test('the files that the table of how to add things names exist', () => {
  const [, table] = read('docs/development.md').split('## Adding things');
  const paths = [...table.matchAll(/`(\w+\/[^`]*)`/g)].map(([, path]) => path.replace('[ch]', 'c'));
  assert.ok(paths.includes('core/chip/support.c'));
  assert.deepEqual(paths.filter((path) =>
    !existsSync(join(ROOT, path)) && !existsSync(join(ROOT, 'server', path))), []);
});

test('the credits give the licence of each npm package as its lock does', () => {
  const { packages } = JSON.parse(read('package-lock.json'));
  const rows = read('docs/credits.md').split('\n');
  for (const name of Object.keys(packages[''].devDependencies)) {
    const row = rows.find((line) => line.includes(`\`${name}\``));
    assert.ok(row?.includes(`| ${packages[`node_modules/${name}`].license} |`), `${name}: ${row}`);
  }
});

test('the server carries the notices of the Chart.js that it embeds', async (context) => {
  const server = await startServer();
  const [script, notices] = await Promise.all(['vendor/chart.js', 'notices.txt'].map(
    async (path) => (await fetch(`${server.url}/${path}`)).text(),
  ));
  await server.stop();
  assert.match(notices, /Permission is hereby granted/);
  if (script.startsWith('// Built without')) {
    return context.skip('this build has no Chart.js');
  }
  const holders = [...script.matchAll(/^ \* \(c\) \d+ (.*)$/gm)].map(([, holder]) => holder);
  assert.ok(holders.includes('Chart.js Contributors'), 'The copy has lost its banner');
  assert.deepEqual(holders.filter((holder) => !notices.includes(holder)), []);
});
