// What the Operator view needs: files that go there and back, and cases that can be run again.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, test } from 'node:test';

import { editedFiles, faultyFiles, filesIn } from './sample_files.js';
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
    const isSame = (it) => it.code === code && it.line === line && message.startsWith(it.message);
    assert.ok(json.findings.some(isSame), text);
  }
}

test('the launches of a finding and of each size repeat what the check saw', async () => {
  const id = await upload({ files: faultyFiles('a last tile that is not full is dropped') });
  const report = await check(id, { seed: 5 });
  assert.deepEqual([report.reference, report.language, report.findings[0].launch.seed], ['exact', 'en', 5]);
  await assertRepeats(id, report);
  const [{ sizes, cases }] = report.coverage;
  assert.equal(sizes.reduce((sum, band) => sum + band.cases, 0), cases);
  const small = sizes.filter(({ least }) => least > 0 && least < 5000);
  assert.deepEqual(new Set(small.map(({ outcome }) => outcome)), new Set(['passed', 'failed']));
  for (const { outcome, least, most, launch } of small) {
    assert.equal(Math.floor(Math.log2(least)), Math.floor(Math.log2(most)));
    assert.equal(outcome, least % 512 === 0 ? 'passed' : 'failed');
    const { json } = await server.post(`/operators/${id}/launches`, launch);
    assert.equal(json.verdict, outcome === 'passed' ? 'pass' : 'fail');
    assert.equal(json.case.shapes[0].reduce((a, b) => a * b, 1), least);
  }
  assert.ok(sizes.every(({ most, launch }) => most < 2 ** 31 || launch === null));
});

test('that launch has the reference, the ranges and the tolerance', { skip: !hasNumpy }, async () => {
  const id = await upload({ files: filesIn('faults/add') });
  const report = await check(id, { shape: [64], expect: 'x - y', ranges: { y: [3, 4] }, tolerance: 0.25 });
  assert.equal(report.reference, 'numpy');
  const { tolerances } = report.findings[0].launch;
  assert.deepEqual(tolerances.float16, { absolute: 0.25, relative: 0.25 });
  await assertRepeats(id, report);
});

test('a report says if no value was compared', async () => {
  const id = await upload({ files: filesIn('faults/axis_sum') });
  assert.equal((await check(id, { shape: [4, 8], cases: 4 })).reference, null);
});

test('a size that only warns is not shown as failed', async () => {
  const id = await upload({ files: faultyFiles('the tiling function divides by a core count of 0') });
  const { verdict, coverage: [{ sizes }] } = await check(id, {});
  const unusual = sizes.filter(({ outcome }) => outcome !== 'passed');
  assert.deepEqual([verdict, unusual.map(({ outcome, most }) => [outcome, most])], ['pass', [['warned', 0]]]);
});

async function launchOf(files, format, fields) {
  const path = `/operators/${await upload({ files })}/launches?format=${format}`;
  const reply = await server.post(path, { chip: '910B1', ...fields });
  assert.equal(reply.status, 200, reply.text);
  return reply.json;
}

async function footprintOf(files, fields) {
  const { footprint, ...report } = await launchOf(files, 'footprint', fields);
  return { ...report, ...footprint, output: footprint.tensors.find(({ role }) => role === 'output') };
}

/** No block is then a whole number of tiles. */
const withRaggedBlocks = (files) => files.map(({ path, text }) =>
  ({ path, text: text.replace('tilesPerBlock * TILE_LENGTH', '$& + 16') }));

const pairs = (ranges) => ranges.map(({ begin, end }) => [begin, end]);
const lineOf = (files, text) => files.at(-1).text.split(text)[0].split('\n').length;

test('a footprint has every lost range, with values or without', async () => {
  const files = withRaggedBlocks(faultyFiles('a last tile that is not full is dropped'));
  for (const blind of [false, true]) {
    const fields = { shape: [102400], addresses_only: blind };
    const { output, tiling, block_dim: count } = await footprintOf(files, fields);
    const blocks = Array.from({ length: count }, (_, block) => {
      const begin = block * tiling.blockLength;
      const end = Math.min(begin + tiling.blockLength, 102400);
      return { block, begin, end, kept: end - (end - begin) % 512 };
    });
    const lost = blocks.filter(({ kept, end }) => kept < end).map(({ kept, end }) => [kept, end]);
    assert.ok(lost.length > 1);
    assert.deepEqual(pairs(output.unwritten.ranges), lost);
    assert.deepEqual(output.blocks,
      blocks.map(({ block, begin, kept }) => ({ block, begin, end: kept })));
    assert.equal(output.written_twice.elements + output.written_outside.elements, 0);
  }
});

test('a footprint has what is written twice, and outside', async () => {
  const files = withRaggedBlocks(faultyFiles('a whole tile is written past the end of the output'));
  const { output, tiling, block_dim: count } = await footprintOf(files, { shape: [102400] });
  const { blockLength } = tiling;
  const reach = (length) => Math.ceil(length / 512) * 512;
  const starts = Array.from({ length: count - 1 }, (_, block) => (block + 1) * blockLength);
  assert.deepEqual(pairs(output.written_twice.ranges),
    starts.map((start) => [start, start - blockLength + reach(blockLength)]));
  const last = starts.at(-1);
  assert.deepEqual(pairs(output.written_outside.ranges), [[102400, last + reach(102400 - last)]]);
  assert.equal(output.unwritten.elements, 0);
});

test('too many ranges are counted, and come in buckets', async () => {
  const [shapes, elements] = [{ x: [1000], y: [1000] }, { x: [1], y: [1] }];
  const goldens = { z: Array.from({ length: 1000 }, (_, index) => 2 + index % 2) };
  const { output: { wrong } } = await footprintOf(filesIn('faults/add'), { shapes, elements, goldens });
  assert.deepEqual([wrong.elements, wrong.range_count, wrong.ranges.length, wrong.ranges[1]],
    [500, 500, 256, { begin: 3, end: 4 }]);
  assert.deepEqual(wrong.buckets,
    { begin: 0, end: 1000, size: 4, elements: [...Array(250).fill(2), ...Array(6).fill(0)] });
});

test('a footprint has the buffers of UB, and what overruns them', async () => {
  const files = faultyFiles('a buffer is sized in elements');
  const { ub } = await footprintOf(files, { shape: [300] });
  const lines = ['xQueue', 'yQueue', 'zQueue'].map((name) => lineOf(files, `InitBuffer(${name}`));
  assert.deepEqual(ub.buffers.map(({ offset, bytes, line }) => [offset, bytes, line]),
    [0, 1, 2, 3, 4, 5].map((index) => [512 * index, 512, lines[index >> 1]]));
  assert.deepEqual([ub.used, ub.bytes], [3072, 196608]);
  assert.deepEqual(ub.buffers[4].written_outside,
    { begin: 2048, end: 2648, file: 'op_kernel/add.cpp', line: lineOf(files, 'Add(zLocal') });
  assert.equal(ub.buffers[5].written_outside, null);
});

test('a launch that is stopped has the footprint that it had reached', async () => {
  const files = editedFiles('add', [[{ file: 'kernel', text: 'zQueue.FreeTensor(zLocal);' }, '']]);
  const { finished, verdict, output } = await footprintOf(files, { shape: [1 << 20] });
  assert.deepEqual([finished, verdict, output.wrong], [false, 'fail', null]);
  assert.deepEqual(output.blocks, [{ block: 0, begin: 0, end: 1024 }]);
});

test('a timeline has the slices of the trace', async () => {
  const files = filesIn('faults/add');
  const { traceEvents } = await launchOf(files, 'trace', { shape: [4000] });
  const { timeline: { lines, slices } } = await launchOf(files, 'timeline', { shape: [4000], addresses_only: true });
  assert.ok(traceEvents.length > 0);
  assert.equal(slices.length, 4 * traceEvents.length);
  traceEvents.forEach(({ pid, name, args, ts, dur }, index) => {
    const [core, place, start, duration] = slices.slice(4 * index);
    const { file, line, call } = lines[place];
    assert.deepEqual([pid, name, args.code], [`core${core}.veccore0`, call, `${file}:${line}`]);
    assert.ok(Math.abs(ts - start) + Math.abs(dur - duration) < 2e-4);
  });
});
