// The requests that made the released database, and those whose replies were recorded.

/**
 * @typedef {Awaited<ReturnType<typeof import('../../../app/api/server.js').startServer>>} Server
 */

export const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [8, 2048] };
export const SOURCE = {
  op: 'add',
  source: 'Add(sum, left, right, n);',
  names: { x1: 'left', x2: 'right', y: 'sum' },
};

// The times are made up.
const SUMMARY = `Op Name,OP Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types,\
Output Shapes,Output Data Types
le,LessEqual,7.5,8,"8,2048;8,2048",FLOAT16;FLOAT16,"8,2048",BOOL
le,LessEqual,8.5,8,"8,2048;8,2048",FLOAT16;FLOAT16,"8,2048",BOOL
le,LessEqual,6,16,"8,2048;8,2048",FLOAT16;FLOAT16,"8,2048",BOOL
gt,Greater,9,48,"4096,64;",FLOAT;FLOAT,"4096,64",BOOL
max,Maximum,5,4,"64,64;64",INT32;INT32,"64,64",INT32
gelu,Gelu,12,40,"512,512",FLOAT,"512,512",FLOAT
select,Select,11,32,"64,1;64,512;64,512",BOOL;FLOAT16;FLOAT16,"64,512",FLOAT16
clip,ClipByValue,4,8,"4096;;",FLOAT;FLOAT;FLOAT,"4096",FLOAT
fill,Fill,3,2,"2;",INT64;FLOAT,"32,32",FLOAT
abs,Abs,99,48,"9007199254740993",INT8,"9007199254740993",INT8
wide,Add,5,8,"64;64",DOUBLE;DOUBLE,"64",DOUBLE
mm,MatMul,50,24,"64,32;32,16",FLOAT16;FLOAT16,"64,16",FLOAT16
`;
const LEVEL_0 = 'Op Name,OP Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types\n'
  + 'le,LessEqual,4.25,0,N/A,N/A\n';
const BASIC_INFO = 'Op Name,Op Type,Task Duration(us),Block Dim,Pid\nadd_custom,vector,6,3,77\n';
const PIPES = 'block_id,aic_time(us),aiv_time(us)\n0,NA,4\n1,NA,4.5\n2,NA,2\n';

export const IMPORTS = [
  { query: 'chip=910B1&ops=all&label=nightly', files: [SUMMARY] },
  { query: 'chip=910B1&cache=warm', files: [SUMMARY.split('\n', 2).join('\n')] },
  { query: 'chip=910B1', files: [LEVEL_0] },
  { query: 'chip=Lab&dtype=float16&shape=8,2048', files: [BASIC_INFO, PIPES] },
];

/** @param {Server} server @param {typeof IMPORTS[0]} upload */
export function send(server, { query, files }) {
  const form = new FormData();
  files.forEach((text, i) => form.append('file', new Blob([text]), `${i}.csv`));
  return server.post(`/runs/import?${query}`, form);
}

/**
 * Gives the status and the text of each reply that shows what is stored.
 * @param {Server} server
 * @param {number} deleted The highest id that was ever given
 */
export async function ask(server, deleted) {
  const paths = [
    '/runs?limit=3', '/runs?op=add&kind=device', '/runs?status=cancelled', '/runs?chip=Gone',
    '/runs?label=renamed', '/runs?search=lab', '/runs?shape=4096,64&since=2020-01-01',
    '/runs/export?format=csv', '/chips/910B1/calibration', '/runs/compare?a=1&b=3',
    '/runs/compare?a=1&b=5', '/runs/compare?a=10&b=20', '/runs/compare?a=1&b=10',
    ...Array.from({ length: deleted }, (_, i) => `/runs/${i + 1}`),
  ];
  /** @type {Record<string, string>} */
  const replies = {};
  for (const path of paths) {
    const { status, text } = await server.get(path);
    replies[path] = `${status} ${text}`;
  }
  for (const fields of [{}, SOURCE, { scheme: 'even' }, { chip: 'Lab', op: 'add' }]) {
    const { json } = await server.post('/sweeps', { ...KERNEL, ...fields });
    replies[`/sweeps ${JSON.stringify(fields)}`]
      = JSON.stringify([json.cores, json.host_points, json.device_points]);
  }
  return replies;
}
