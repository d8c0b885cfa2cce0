import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { runTilescope, scratchFolder, startServer } from './server.js';

const EXAMPLE = fileURLToPath(new URL('../../../configs/tilescope.example.ini', import.meta.url));

/** @param {string | Buffer} contents */
function configFile(contents) {
  const path = join(scratchFolder(), 'tilescope.ini');
  writeFileSync(path, contents);
  return path;
}

/**
 * Starts a server, sees it answer, and stops it.
 * @param {Parameters<typeof startServer>[0]} options
 */
async function serveOnce(options) {
  const server = await startServer(options);
  assert.equal((await server.get('/health')).json.status, 'ok');
  await server.stop();
  return server;
}

/**
 * @param {Parameters<typeof runTilescope>[0]} launch
 * @param {number} expectedCode
 * @param {string} message
 */
async function assertRefused(launch, expectedCode, message) {
  const { code, stdout, stderr } = await runTilescope(launch);
  assert.ok(stderr.includes(message), `"${stderr}" lacks "${message}"`);
  assert.equal(code, expectedCode);
  assert.equal(stdout, '');
}

test('--version agrees with the health route', async () => {
  const server = await startServer();
  const { version } = (await server.get('/health')).json;
  await server.stop();
  const expected = { code: 0, stdout: `tilescope ${version}\n`, stderr: '' };
  assert.deepEqual(await runTilescope({ args: ['--version'] }), expected);
});

test('every option in --help is in the example file', async () => {
  const { code, stdout } = await runTilescope({ args: ['--help'], env: { TILESCOPE_PORT: 'x' } });
  assert.equal(code, 0);
  const names = [...stdout.matchAll(/^ {2}--([a-z\d-]+) [A-Za-z|]+ /gm)].map((match) => match[1]);
  assert.ok(names.includes('cann-dir'));
  for (const name of names) {
    const key = name.replaceAll('-', '_');
    assert.ok(name === 'config' || readFileSync(EXAMPLE, 'utf8').includes(`${key} = `), name);
  }
  await serveOnce({ args: ['--config', EXAMPLE] });
});

test('a flag wins over a variable, and a variable over the file', async () => {
  const config = configFile('db = file.db\n');
  const folder = dirname(config);
  const databases = () => readdirSync(folder).filter((name) => name.endsWith('.db')).sort();
  const env = { TILESCOPE_CONFIG: config, TILESCOPE_DB: join(folder, 'variable.db') };

  await serveOnce({ db: null, env, args: [`--db=${join(folder, 'flag.db')}`] });
  assert.deepEqual(databases(), ['flag.db']);
  await serveOnce({ db: null, env });
  assert.deepEqual(databases(), ['flag.db', 'variable.db']);
  await serveOnce({ db: null, env: { ...env, TILESCOPE_DB: '' } });
  assert.deepEqual(databases(), ['file.db', 'flag.db', 'variable.db']);
});

test('the database goes to the data folder unless told otherwise', async () => {
  const { folder: home } = await serveOnce({ db: null, env: { XDG_DATA_HOME: 'relative' } });
  assert.ok(existsSync(join(home, '.local/share/tilescope/tilescope.db')));
  const data = join(scratchFolder(), 'not/yet');
  await serveOnce({ db: null, env: { XDG_DATA_HOME: data } });
  assert.ok(existsSync(join(data, 'tilescope/tilescope.db')));
});

test('a config file from Notepad works', async () => {
  const text = '\ufeff[server]\r\n  DB = "~/数据/a b.db" ; 注释\r\nmax-elements = 1Ki\r\n';
  const args = ['--config', configFile(Buffer.from(text, 'utf16le'))];
  const server = await startServer({ db: null, args });
  assert.ok(existsSync(join(server.folder, '数据/a b.db')));
  /** @param {number} length */
  const compare = (length) => {
    const x1 = { shape: [length], seed: 1 };
    return server.post('/compare', { chip: '910b1', op: 'le', dtype: 'float16', x1, x2: x1 });
  };
  assert.equal((await compare(1024)).status, 200);
  assert.match((await compare(1025)).json.error.message, /1024/);
  await server.stop();
});

test('a bad flag or variable is named, with the fix', async () => {
  const cases = [
    ['--prot 1', 'Did you mean "--port"?'],
    ['--port 65536', '--port must be a whole number from 0 to 65535, not "65536"'],
    ['--port -1', 'not "-1"'],
    ['--port 80x', 'not "80x"'],
    ['--threads=0', 'from 1 to'],
    ['--max-elements 99999999999999999999Gi', '--max-elements must'],
    ['--db --port 0', '--db needs a value'],
    ['8080', 'Unexpected argument "8080"'],
  ];
  for (const [line, message] of cases) {
    await assertRefused({ args: line.split(' ') }, 2, message);
  }
  await assertRefused({ env: { TILESCOPE_THREADS: 'many' } }, 2, 'TILESCOPE_THREADS must');
  const server = await serveOnce({ env: { TILESCOPE_THREDS: '2' } });
  assert.match(server.log(), /warning: .*"TILESCOPE_THREDS". Did you mean "TILESCOPE_THREADS"/);
});

test('a bad config line is named with its file and number', async () => {
  const cases = [
    ['can_dir = /', 'Unknown option "can_dir". Did you mean "cann_dir"?'],
    ['threads = 0', 'threads must be'],
    ['port = 0', 'port is set twice'],
    ['config = other.ini', 'A config file cannot name another'],
    ['threads 4', 'This is not of the form key = value'],
  ];
  for (const [line, message] of cases) {
    const path = configFile(`# A comment\nport = 0\n\n${line}\n`);
    await assertRefused({ args: ['--config', path] }, 2, `${path}: Line 4: ${message}`);
  }
  await assertRefused({ args: ['--config', 'absent.ini'] }, 2, 'Cannot read absent.ini');
});

test('a missing CANN folder is fatal only if it was asked for', async () => {
  const absent = join(scratchFolder(), 'absent');
  await assertRefused({ args: ['--port', '0', '--cann-dir', absent] }, 1, absent);
  const server = await serveOnce({ env: { ASCEND_HOME_PATH: absent } });
  assert.match(server.log(), /warning: Ignoring ASCEND_HOME_PATH/);
});

test('a port in use is explained, and is free again at once', async () => {
  const first = await startServer();
  const { port } = new URL(first.url);
  await first.get('/health');
  await assertRefused({ args: ['--port', port] }, 1, `Port ${port} is already in use`);
  await first.stop();
  assert.equal((await serveOnce({ port: null, env: { TILESCOPE_PORT: port } })).url, first.url);
});

test('localhost means IPv4', async () => {
  assert.match((await serveOnce({ args: ['--listen', 'localhost'] })).url, /^http:\/\/127\.0\.0\.1:/);
});

const hasIpv6 = Object.values(networkInterfaces()).flat().some((face) => face?.address === '::1');

test('an IPv6 address works with or without brackets', { skip: !hasIpv6 }, async () => {
  for (const address of ['::1', '[::1]']) {
    assert.match((await serveOnce({ args: ['--listen', address] })).url, /^http:\/\/\[::1\]:\d+$/);
  }
});

test('the command line follows the locale, whether or not that is installed', async () => {
  const cases = [
    [{}, false],
    [{ LANG: 'zh_CN.UTF-8' }, true],
    [{ LANG: 'zh_CN.UTF-8', LC_ALL: '', LANGUAGE: '' }, true],
    [{ LANG: 'zh_CN.UTF-8', LC_MESSAGES: 'en_US.UTF-8' }, false],
    [{ LC_MESSAGES: 'en_US.UTF-8', LC_ALL: 'zh_TW' }, true],
    [{ LANG: 'en_US.UTF-8', LANGUAGE: 'fr::zh_CN:en' }, true],
    [{ LANG: 'zh_CN.UTF-8', LANGUAGE: 'en:zh' }, false],
    [{ LC_ALL: 'C', LANGUAGE: 'zh' }, false],
    [{ LANGUAGE: 'zh' }, false],
  ];
  for (const [env, chinese] of cases) {
    await assertRefused({ args: ['--zzzzzz'], env }, 2, chinese ? '未知选项' : 'Unknown option');
  }
  const env = { LANG: 'zh_CN.UTF-8' };
  const help = (await runTilescope({ args: ['--help'], env })).stdout;
  assert.deepEqual(help.split('\n').filter((line) => line && !/\p{Script=Han}/u.test(line)), []);
  const warned = { args: ['--listen', '0.0.0.0'], env: { ...env, TILESCOPE_ZZZZZZ: '1' } };
  await assertRefused(warned, 2, 'tilescope: 警告：已忽略一个环境变量。未知选项');
});
