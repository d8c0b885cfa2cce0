// Prints docs/modelled-api.md. The types come from core/chip/support.c, through support_tables.c,
// and the calls from the headers that operators include.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BUILD = process.env.TILESCOPE_BUILD ?? join(ROOT, 'build');
const HEADERS = join(ROOT, 'server/simulator/include');
const API_NAMES = 'server/simulator/contract/api_names.txt';

/** The first group whose pattern fits a header's name gets its calls. */
const GROUPS = [
  ['Tensors', /^tensor/],
  ['Queues and buffers', /^queue/],
  ['Copies', /^copy/],
  ['Order', /^sync/],
  ['Vector', /^vector/],
  ['High-level', /^library/],
  ['Others', /./],
];
const TYPE_LETTERS = { float: 'f', bfloat: 'bf', int: 'i', uint: 'u' };
const MODE_LETTERS = { NONE: 'N', RINT: 'R', FLOOR: 'F', CEIL: 'C', ROUND: 'A', TRUNC: 'T', ODD: 'O' };

/** @type {(program: string, args?: string[]) => string} */
const outputOf = (program, args = []) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });

/** @type {<T>(items: T[]) => T[]} */
const unique = (items) => [...new Set(items)];

/** @type {<T>(items: T[], keyOf: (item: T) => string) => [string, T[]][]} */
const groupBy = (items, keyOf) =>
  unique(items.map(keyOf)).map((key) => [key, items.filter((item) => keyOf(item) === key)]);

/** @type {(names: string[]) => string} */
const asCode = (names) => names.map((name) => `\`${name}\``).join(', ');

// --- Types --------------------------------------------------------------------------------------

/** @typedef {{table: string, name: string, cells: string[][]}} Row A cell for each family. */

/** @returns {Row[]} */
function readRows() {
  return outputOf(join(BUILD, 'tests/support_tables')).trimEnd().split('\n').map((line) => {
    const [table, name, cells] = line.split('\t');
    return { table, name, cells: cells.split(';').slice(0, -1).map((it) => it.match(/\S+/g) ?? []) };
  });
}

/**
 * Writes int8, int16 and float32 as `f32 i8/16`.
 * @param {string[]} types
 */
function shortTypes(types) {
  return Object.entries(TYPE_LETTERS).flatMap(([kind, letters]) => {
    const widths = types.filter((type) => type.startsWith(kind))
      .map((type) => Number(type.slice(kind.length)));
    return widths.length > 0 ? letters + widths.sort((a, b) => a - b).join('/') : [];
  }).join(' ');
}

/** @type {(modes: string[]) => string} */
const shortModes = (modes) =>
  modes.map((mode) => MODE_LETTERS[mode.replace('CAST_', '')] ?? 'S').join('');

/** @type {(cell: string, index: number, row: string[]) => string} */
const markRepeat = (cell, index, row) => (cell && cell === row[index - 1] ? '←' : cell);

/**
 * Families that agree in every row share a column, and rows that agree share a line.
 * @param {string} heading
 * @param {string[]} families
 * @param {Row[]} rows
 * @param {(names: string[]) => string} label
 * @param {(cell: string[]) => string} text
 */
function table(heading, families, rows, label, text) {
  const columns = groupBy([...families.keys()], (at) => rows.map(({ cells }) => cells[at]).join(';'))
    .map(([, alike]) => alike);
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(' | ')} |`;
  return [
    line([heading, ...columns.map((alike) => alike.map((at) => families[at]).join(', '))]),
    `|${'---|'.repeat(columns.length + 1)}`,
    ...groupBy(rows, ({ cells }) => cells.join(';')).map(([, alike]) => line([
      label(alike.map(({ name }) => name)),
      ...columns.map(([at]) => text(alike[0].cells[at])).map(markRepeat),
    ])),
  ].join('\n');
}

/** @type {(families: string[], rows: Row[]) => string} */
function typeTable(families, rows) {
  const every = unique(rows.flatMap(({ cells }) => cells.flat()));
  const text = (/** @type {string[]} */ types) => {
    const lacking = shortTypes(every.filter((type) => !types.includes(type)));
    if (!lacking) {
      return 'all';
    }
    return lacking.length < shortTypes(types).length / 3 ? `all but ${lacking}` : shortTypes(types);
  };
  return table('Call', families, rows, asCode, text);
}

/** @type {(families: string[], rows: Row[]) => string} */
function castTable(families, rows) {
  const label = (/** @type {string[]} */ names) =>
    groupBy(names.map((name) => name.split(' ')), ([from]) => from).map(([from, pairs]) =>
      `${shortTypes([from])}→${shortTypes(pairs.map(([, to]) => to))}`).join(', ');
  const possible = rows.filter(({ cells }) => cells.flat().length > 0);
  return table('Cast', families, possible, label, shortModes);
}

// --- Calls --------------------------------------------------------------------------------------

/** The kernel headers' code after preprocessing, so that the calls made by macros are in it. */
function readHeaders() {
  const code = outputOf('g++', ['-std=c++17', '-E', '-w', '-xc++', `-I${HEADERS}`,
    join(HEADERS, 'kernel_operator.h')]);
  const parts = [...code.matchAll(/^# \d+ "(.*)".*\n((?:(?!# \d).*\n)*)/gm)]
    .filter(([, path]) => path.includes('tilescope/kernel/'));
  return groupBy(parts, ([, path]) => basename(path))
    .map(([name, own]) => ({ name, code: own.map(([, , text]) => text).join('') }));
}

/**
 * The functions that some code defines, without constructors and conversions.
 * @param {string} code
 */
function functionsIn(code) {
  const definition = /[\w>](?<!operator)\s[\s*&]*([A-Z]\w*[a-z]\w*)\([^;]*?\)\s*(?:const\s*)?\{/g;
  const types = [...code.matchAll(/\b(?:struct|class) (\w+)/g)].map(([, name]) => name);
  return [...code.matchAll(definition)].map(([, name]) => name)
    .filter((name) => !types.includes(name));
}

/**
 * @param {{name: string, code: string}[]} headers
 * @param {(name: string) => boolean} wanted
 */
function callList(headers, wanted) {
  return GROUPS.map((group) => {
    const names = headers.filter(({ name }) => GROUPS.find(([, fits]) => fits.test(name)) === group)
      .flatMap(({ code }) => functionsIn(code))
      .filter(wanted);
    return `- **${group[0]}:** ${asCode(unique(names).sort())}`;
  }).join('\n');
}

/**
 * A stub is a function that does nothing but report that it is not modelled.
 * @type {(headers: {code: string}[]) => string[]}
 */
const stubsIn = (headers) => unique(headers.flatMap(({ code }) =>
  [...code.matchAll(/here\(\)\)\s*(?:const\s*)?\{\s*ts_not_modelled\(&site, "([^"]*)"\)/g)]
    .map(([, form]) => form))).sort();

// --- The page -----------------------------------------------------------------------------------

function page() {
  const [[, [{ cells }]], [, types], [, casts]] = groupBy(readRows(), (row) => row.table);
  const families = cells.map(([name]) => name.replace('Ascend', ''));
  const headers = readHeaders();
  const nameCount = readFileSync(join(ROOT, API_NAMES), 'utf8').match(/^\w+$/gm).length;
  const stubs = stubsIn(headers);
  const elsewhere = ['Cast', ...types.map(({ name }) => name), ...stubs];
  const modes = Object.entries(MODE_LETTERS).map(([mode, letter]) => `${letter} is \`CAST_${mode}\``);

  return `# The modelled API

\`./dev docs\` writes this page from the code. The rules follow Huawei's source code, and nobody has checked them on an NPU.

## Types by family

\`f16/32\` means float16 and float32. \`bf\` is bfloat, \`i\` is int and \`u\` is uint. An empty cell means that the family lacks the call,
and ← repeats the cell on its left. 910B is also called A2, and 910_93 is A3.

${typeTable(families, types)}

A \`Min\` reduction or atomic takes the types of its \`Max\` form. \`BlockReduceMax\` takes those of \`BlockReduceSum\`.

## Casts by family

Each letter is a rounding mode: ${modes.join(', ')}. S means that the cast needs \`SetDeqScale\` first.

${castTable(families, casts)}

## Other kernel calls

${callList(headers, (name) => !elsewhere.includes(name))}

\`printf\` works too. Host code can use \`OpDef\`, the platform API, the inference and tiling contexts, template tiling keys,
and cann-ops's \`TilingBaseClass\` and log macros.

## Not modelled

These give the finding \`not_modelled\`. It does not mean that your operator is wrong. A few rare forms of the calls above give it too.

- Cube, L1, L0, SIMT, the register API, Huawei's DAG templates, ops-math's tiling base classes and sorting
- Polling the workspace for another core, lists of tensors, \`SetNeedAtomic\`, and float64, complex and 4-bit types
- ${asCode(stubs)}
- Any other of the ${nameCount.toLocaleString('en')} names in \`${API_NAMES}\` that the headers do not declare`;
}

console.log(page());
