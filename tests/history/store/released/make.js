// Fills a database through a server, and records its replies. README.md says how to run it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';

import { startServer, waitFor } from '../../../app/api/server.js';
import { IMPORTS, KERNEL, SOURCE, ask, send } from './requests.js';

let server = await startServer();

/** @param {string} path @param {any} [body] */
async function post(path, body) {
  const reply = await server.post(path, body);
  assert.ok(reply.status < 300, reply.text);
  return reply.json;
}

/** @param {object} fields @param {string} status */
async function run(fields, status = 'done') {
  const { id } = await post('/runs', { ...KERNEL, block_dims: [8, 2], repeats: 2, ...fields });
  await waitFor(status, async () => (await server.get(`/runs/${id}`)).json.status === status);
  return id;
}

/** @param {string} name @param {number} cores */
const chipFile = (name, cores) => `[version]\nSoC_version=${name}\nShort_SoC_version=Ascend910B
[SoCInfo]\nai_core_cnt=${cores}\ncube_core_cnt=${cores}\nvector_core_cnt=${2 * cores}
core_type_list=CubeCore,VectorCore\n[AICoreSpec]\nub_size=196608\n`;

await post('/chips?name=Lab', chipFile('Lab', 6));
await post('/chips?name=Gone', chipFile('Gone', 3));
await run({ label: 'first "label"\t基线 😀' });
await run({ ...SOURCE, saturate: true, cache: 'warm', seed: '18446744073709551615' });
await run({ scheme: 'even', copy: 'plain', buffers: 1, compare_count: 256, kernel_type: 'mix',
  tiling: { tileLength: 256, totalLength: 16384 } });
await run({ chip: 'Gone', op: 'add', dtype: 'int32', shape: [4, 1, 64], shape2: [] });
await run({ chip: 'Lab', tile_length: 1 << 20 });
const slow = { shape: [1 << 22], repeats: 1000, block_dims: Array(40).fill(1) };
await server.delete(`/runs/${await run(slow, 'running')}`);
await run(slow, 'running');
await server.stop();

// The tensors of this run do not fit in the memory that the server is left with.
server = await startServer({ db: server.db });
await run({ shape: [64] }).then((id) => server.delete(`/runs/${id}`));
const mapped = /VmSize:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'));
execFileSync('prlimit', [`--pid=${server.pid}`, `--as=${(Number(mapped?.[1]) + 40_000) * 1024}`]);
await run({ shape: [1 << 25] }, 'failed');
await server.stop();

server = await startServer({ db: server.db });
for (const each of IMPORTS) {
  assert.equal((await send(server, each)).status, 201);
}
await post('/chips/910B1/calibration?force=1');
await server.patch('/runs/1', { label: 'renamed', note: 'A note,\nwith 两行.' });
await server.patch('/runs/10', { note: 'From the lab.' });
await server.delete('/chips/Gone');
const newest = await run({});
await server.delete(`/runs/${newest}`);

const replies = await ask(server, newest);
await server.stop();
copyFileSync(server.db, new URL('tilescope.sqlite', import.meta.url));
const lines = Object.entries(replies).map((entry) => JSON.stringify(entry));
writeFileSync(new URL('replies.json', import.meta.url),
  `{"deleted": ${newest}, "replies": [\n${lines.join(',\n')}\n]}\n`);
