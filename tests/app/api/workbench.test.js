// What the Operator view needs: files that go there and back, and cases that can be run again.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, test } from 'node:test';

import { faultyFiles, filesIn } from './sample_files.js';
import { OPERATOR_CACHE, assertError, startServer, waitFor } from './server.js';

const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
after(() => server.stop());

const hasNumpy = ['python3', '/usr/bin/python3']
  .some((python) => spawnSync(python, ['-c', 'import numpy']).status === 0);

async function upload(body) {
  const reply = await server.post('/operators', body);
  assert.equal(reply.status, 201, reply.text);
  return reply.json.id;
}

async function stored(id) {
  const { name, style, auto_sync: sync, signature, files } = (await server.get(`/operators/${id}?files=1`)).json;
  return { name, style, sync, signature, files };
}

function formOf(files) {
  const form = new FormData();
  files.forEach(({ path, text }) => form.append('file', new Blob([text]), path));
  return form;
}

async function zipOf(body) {
  const response = await fetch(`${server.url}/api/v1/archives`, { method: 'POST', body: JSON.stringify(body) });
  assert.equal(response.headers.get('Content-Disposition'), `attachment; filename="${body.name ?? 'operator'}.zip"`);
  return Buffer.from(await response.arrayBuffer());
}

async function check(id, body) {
  const started = await server.post(`/operators/${id}/checks`, { chip: '910B1', cases: 60, ...body });
  assert.equal(started.status, 202, started.text);
  return waitFor('the check', async () => (await server.get(`/runs/${started.json.id}`)).json.report);
}

const below = (folder, files) => files.map(({ path, text }) => ({ path: `${folder}/${path}`, text }));

test('files come back as the same operator, as JSON and as a zip, in each style', async () => {
  const [host, tiling, kernel] = filesIn('faults/add');
  const withOutside = [
    ...below('repo/add', [host, tiling, { ...kernel, text: `#include "../../common/工具.h"\n${kernel.text}` }]),
    { path: 'repo/common/工具.h', text: '#include "more.h"\n' },
    { path: 'repo/common/more.h', text: '// 更多\n' },
  ];
  const others = ['short_sum', 'leading', 'lone_shift'].map((name) => filesIn(`operators/${name}`));
  for (const files of [withOutside, ...others]) {
    const first = await stored(await upload({ files }));
    assert.equal(first.files.some(({ path }) => path.startsWith('outside/')), files === withOutside);
    assert.deepEqual(await stored(await upload({ files: first.files })), first);
    assert.deepEqual(await stored(await upload(await zipOf({ files: first.files }))), first);
  }
});

test('an archive refuses what an upload refuses', async () => {
  const pack = (...paths) => server.post('/archives', { files: paths.map((path) => ({ path, text: '' })) });
  assertError(await pack('../a.cpp'), 400, undefined, 'leads out');
  assertError(await pack('/a.cpp'), 400, undefined, 'leads out');
  assertError(await pack('a.txt', './a.txt'), 400, undefined, 'Two files');
  assertError(await pack('a', 'a/b.h'), 400, undefined, 'both a file and a folder');
  assertError(await pack('.'), 400, 'files');
  assertError(await pack(), 400, 'files');
  const files = [{ path: 'README.md', text: '' }];
  for (const name of ['a"b', 'a/b', 'build', '']) {
    assertError(await server.post('/archives', { name, files }), 400, 'name');
  }
  assert.ok((await zipOf({ name: 'Mine', files })).includes('Mine/README.md'));
});

test('a large form in any encoding gives the text of a clean one', async () => {
  const files = filesIn('faults/add');
  const clean = files.map(({ path, text }) => ({ path, text: `// 中文\n${text}` }));
  const saved = [
    Buffer.from(`\uFEFF${clean[0].text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    `\uFEFF${clean[1].text}`,
    Buffer.concat([Buffer.from('// \xD6\xD0\xCE\xC4\n', 'latin1'), Buffer.from(files[2].text)]),
  ].map((text, index) => ({ path: files[index].path, text }));
  const scripts = Array.from({ length: 400 }, (_, index) => ({ path: `cmake/util/${index}.py`, text: '' }));
  const id = await upload(formOf(below('Add', [...saved, ...scripts])));
  assert.deepEqual((await stored(id)).files, clean);
});

test('host code that does not build comes back with its findings', async () => {
  const files = filesIn('faults/add');
  files[0].text = `oops;\n${files[0].text}`;
  const { status, json } = await server.post('/operators', formOf(below('Add', files)));
  assert.deepEqual([status, json.files], [422, files]);
  assert.deepEqual([json.findings[0].file, json.findings[0].line], [files[0].path, 1]);
});

async function assertRepeats(id, { findings }) {
  assert.ok(findings.length > 0);
  for (const { launch, code, line, message, case: shown } of findings) {
    const { json, text } = await server.post(`/operators/${id}/launches`, launch);
    assert.deepEqual(json.case, shown, text);
    assert.ok(json.findings.some((it) => it.code === code && it.line === line && message.startsWith(it.message)), text);
  }
}

test('the launch of a finding repeats it', async () => {
  const id = await upload({ files: faultyFiles('a last tile that is not full is dropped') });
  const report = await check(id, { seed: 5 });
  assert.deepEqual([report.reference, report.language, report.findings[0].launch.seed], ['exact', 'en', 5]);
  await assertRepeats(id, report);
});

test('that launch has the reference, the ranges and the tolerance', { skip: !hasNumpy }, async () => {
  const id = await upload({ files: filesIn('faults/add') });
  const report = await check(id, { shape: [64], expect: 'x - y', ranges: { y: [3, 4] }, tolerance: 0.25 });
  assert.equal(report.reference, 'numpy');
  assert.deepEqual(report.findings[0].launch.tolerances.float16, { absolute: 0.25, relative: 0.25 });
  await assertRepeats(id, report);
});

test('a report says if no value was compared', async () => {
  const id = await upload({ files: filesIn('faults/axis_sum') });
  assert.equal((await check(id, { shape: [4, 8], cases: 4 })).reference, null);
});
