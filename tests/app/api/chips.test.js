import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { assertError, referenceData, scratchFolder, startServer } from './server.js';

const chipFile = (vectorCores, family = 'Ascend910B') => `# 芯片
[version]
SoC_version=Lab1
Short_SoC_version=${family}
[SoCInfo]
core_type_list=CubeCore,VectorCore
cube_core_cnt=5
vector_core_cnt=${vectorCores}
memory_size=
[AICoreSpec]
ub_size=131072
`;
const KERNEL = { op: 'le', dtype: 'float16', shape: [1 << 24] };

test('a bundled chip has the platform API\'s figures', async () => {
  const server = await startServer();
  const { json } = await server.get('/chips/910b1');
  assert.deepEqual(
    [json.name, json.family, json.architecture, json.source, json.frequency_mhz],
    ['Ascend910B1', 'Ascend910B', 'split', 'bundled', 1850],
  );
  assert.deepEqual(
    [json.core_num, json.core_num_aic, json.core_num_aiv, json.core_num_vector],
    [48, 24, 48, 0],
  );
  const { ub, ub_usable: usable, hbm } = json.memory;
  assert.deepEqual([ub, usable, hbm], [196608, 196352, 2 ** 36]);
  assert.deepEqual(json.bytes_per_cycle, { l2: 110, hbm: 32 });

  const old = (await server.get('/chips/Ascend910B')).json;
  assert.deepEqual([old.core_num, old.cube_cores, old.rules.data_copy_pad], [30, null, false]);
  assert.match(old.hint, /Ascend910B1 to Ascend910B4/);
  assertError(await server.get('/chips/Ascend910B5'), 404, 'name', 'Did you mean "Ascend910B');
  assertError(await server.get('/chips/A3'), 404, 'name', 'family', 'Ascend910_93');
  await server.stop();
});

test('an upload is planned on, stored, replaced and deleted', async () => {
  let server = await startServer();
  const created = await server.post('/chips', chipFile(10));
  assert.deepEqual([created.status, created.json.name, created.json.memory.hbm], [201, 'Lab1', null]);
  assertError(await server.post('/chips?name=lab-1', chipFile(12)), 409, 'name', 'replace');
  assert.equal((await server.post('/chips?name=lab-1&replace=1', chipFile(12))).status, 201);
  await server.stop('SIGKILL');

  server = await startServer({ db: server.db });
  assert.equal((await server.post('/plans', { ...KERNEL, chip: 'LAB1' })).json.cores, 12);
  assert.equal((await server.delete('/chips/lab1')).status, 200);
  assertError(await server.get('/chips/Lab1'), 404, 'name');
  await server.stop();
});

test('an upload hides a bundled chip until it is deleted', async () => {
  const server = await startServer();
  const count = (await server.get('/chips')).json.chips.length;
  assertError(await server.delete('/chips/910B1'), 409, 'name', 'not uploaded');
  await server.post('/chips?name=910b1', chipFile(10));
  assert.equal((await server.get('/chips/Ascend910B1')).json.core_num, 10);
  assert.equal((await server.get('/chips')).json.chips.length, count);
  await server.delete('/chips/910B1');
  assert.equal((await server.get('/chips/Ascend910B1')).json.core_num, 48);
  await server.stop();
});

test('a file saved on Windows gives the same chip', async () => {
  const server = await startServer();
  const clean = (await server.post('/chips', chipFile(10))).json;
  const crlf = chipFile(10).replaceAll('\n', '\r\n');
  const gbk = Buffer.from(crlf.replace('芯片', '\xd0\xbe\xc6\xac'), 'latin1');
  for (const bytes of [Buffer.from(`\ufeff${crlf}`), Buffer.from(`\ufeff${crlf}`, 'utf16le'), gbk]) {
    assert.deepEqual((await server.post('/chips?replace=true', bytes)).json, clean);
  }
  await server.stop();
});

test('bad uploads are refused with their cause', async () => {
  const server = await startServer();
  assertError(await server.post('/chips', chipFile('many')), 400, null, 'Line 8', 'vector_core_cnt');
  assertError(await server.post('/chips', chipFile(0)), 400, null, 'vector_core_cnt');
  assertError(await server.post('/chips', ''), 400, null, 'no cores');
  assertError(await server.post('/chips', Buffer.from('PK\x03\x04\0\0')), 400, null, 'not text');
  assertError(await server.post('/chips?name=../x', chipFile(10)), 400, 'name');
  assertError(await server.post('/chips?nmae=x', chipFile(10)), 400, 'nmae', '"name"');
  await server.stop();
});

test('an unknown family is planned cautiously, with a warning', async () => {
  const server = await startServer();
  await server.post('/chips', chipFile(10, 'Ascend999'));
  const { json } = await server.post('/plans', { ...KERNEL, chip: 'Lab1' });
  assert.equal(json.copy, 'plain');
  assert.equal(json.findings.find(({ code }) => code === 'unknown_family').severity, 'warning');
  await server.stop();
});

test('a bad file in the CANN folder is named, and the rest are read', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'Ascend910B3.ini'), chipFile(14));
  writeFileSync(join(folder, 'Ascend1.ini'), chipFile('x'));
  const server = await startServer({ args: ['--cann-dir', folder] });
  const { chips, problems } = (await server.get('/chips')).json;
  const edited = chips.find(({ name }) => name === 'Ascend910B3');
  assert.deepEqual([edited.source, edited.core_num], ['cann', 14]);
  assert.deepEqual(problems.map(({ file, line }) => [file, line]), [['Ascend1.ini', 8]]);
  await server.stop();
});

const real = referenceData('platform_config');
test('every real CANN file can be uploaded and planned on', { skip: !real }, async () => {
  const server = await startServer();
  for (const file of readdirSync(real)) {
    const { status, json } = await server.post('/chips', readFileSync(join(real, file)));
    assert.equal(status, 201, file);
    const plan = (await server.post('/plans', { ...KERNEL, chip: json.name })).json;
    assert.equal(plan.cores, json.core_num, file);
    assert.deepEqual(plan.findings.filter(({ severity }) => severity === 'error'), [], file);
  }
  await server.stop();
});

test('a chip in a named encoding is read, and is still read after a restart', async () => {
  const server = await startServer();
  // Without a byte order mark, UTF-32 is read only when it is named.
  const codePoints = Uint32Array.from(chipFile(10), (letter) => letter.codePointAt(0));
  const file = Buffer.from(codePoints.buffer);
  assertError(await server.post('/chips', file), 400);
  assertError(await server.post('/chips?encoding=Klingon', file), 400, 'encoding', 'Klingon');
  assertError(await server.post('/chips?encoding=UTF-8', file), 400, 'encoding', 'UTF-8');
  const uploaded = await server.post('/chips?encoding=UTF-32LE', file);
  assert.deepEqual([uploaded.status, uploaded.json.vector_cores], [201, 10]);
  assert.equal((await server.post('/chips?encoding=&name=Lab2', chipFile(10))).status, 201);
  await server.stop();

  const restarted = await startServer({ db: server.db });
  assert.deepEqual((await restarted.get('/chips/Lab1')).json, uploaded.json);
  await restarted.stop();
});

test('unreadable chip files are listed in the language of the request', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'Ascend910Broken.ini'), '[SoCInfo]\nai_core_cnt=many\n');
  const server = await startServer({ args: ['--cann-dir', folder] });
  for (const tag of ['en', 'zh', 'zh-x-marked']) {
    const headers = { 'Accept-Language': tag };
    const reply = await fetch(`${server.url}/api/v1/chips`, { headers });
    const { problems } = await reply.json();
    assert.deepEqual(problems.map(({ line }) => line), [2]);
    assert.equal(/\p{Script=Han}/u.test(problems[0].message), tag !== 'en', problems[0].message);
  }
  await server.stop();
});
