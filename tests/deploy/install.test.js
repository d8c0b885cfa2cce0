import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../app/api/server.js';
import { assertMainJob } from './main_job.js';
import { BUILD, commandOf, run, serveInstalled } from './programs.js';

const UNIT = 'lib/systemd/system/tilescope.service';

const read = (...path) => readFileSync(join(...path), 'utf8');

/** The files that the manual in this folder links to, and the examples that its commands use. */
function filesNamedByManual(folder) {
  const pages = ['README.md', 'README.zh.md', ...readdirSync(join(folder, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name))];
  return pages.flatMap((page) => {
    const prose = read(folder, page).replace(/```.*?```|`[^`]*`/gs, '');
    const links = [...prose.matchAll(/\]\((?!\w+:)([^)#]+)/g)];
    const examples = read(folder, page).match(/www\/examples\/\w+/g) ?? [];
    return [...links.map(([, path]) => join(dirname(page), path)), ...examples];
  });
}

test('cmake --install', async (t) => {
  const prefix = join(scratchFolder(), 'a prefix');
  const config = join(prefix, 'etc/tilescope/tilescope.ini');
  const install = () => run('cmake', ['--install', BUILD, '--prefix', prefix]);
  install();

  await t.test('gives a unit whose command does the main job', async (t) => {
    const command = commandOf(read(prefix, UNIT));
    assert.deepEqual(command, [join(prefix, 'bin/tilescope'), '--config', config]);
    await assertMainJob(await serveInstalled(t, command));
  });

  await t.test('keeps the settings when it is repeated', () => {
    writeFileSync(config, 'port = 9000\n');
    install();
    assert.equal(read(config), 'port = 9000\n');
  });
});

test('the Debian package', async (t) => {
  const folder = scratchFolder();
  const root = join(folder, 'root');
  const log = run('cpack', ['--config', join(BUILD, 'CPackConfig.cmake'), '-B', folder]);
  const deb = /package: (.*\.deb) generated/.exec(log)[1];
  const field = (name) => run('dpkg-deb', ['--field', deb, name]).trim();
  run('dpkg-deb', ['--raw-extract', deb, root]);

  await t.test('has the program\'s version', () => {
    assert.equal(run(join(root, 'usr/bin/tilescope'), ['--version']),
      `${field('Package')} ${field('Version')}\n`);
  });

  await t.test('depends on the solver, the compiler and the libraries', () => {
    assert.match(field('Depends'), /(^|, )g\+\+(,|$)/);
    assert.equal(field('Recommends'), 'python3-numpy');
    for (const name of ['z3', 'libmicrohttpd', 'libcjson', 'libsqlite3', 'libinih', 'libcsv']) {
      assert.match(field('Depends'), new RegExp(`(^|, )${name}`));
    }
  });

  await t.test('has every file that its manual names, and so has the image\'s build', () => {
    const manual = join(root, 'usr/share/doc/tilescope');
    const named = filesNamedByManual(manual);
    assert.ok(named.includes('docker/ci-example.yml') && named.includes('www/examples/correct'));
    assert.deepEqual(named.filter((path) => !existsSync(join(manual, path))), []);

    const admitted = read('.dockerignore').match(/(?<=^!).*/gm)
      .map((pattern) => new RegExp(`^${pattern.replace('*', '[^/]*')}(/|$)`));
    assert.deepEqual(named.filter((path) => !admitted.some((pattern) => pattern.test(path))), []);
  });

  await t.test('keeps its settings in a conffile, and does the main job with them', async (t) => {
    const [program, flag, config] = commandOf(read(root, 'usr', UNIT));
    assert.equal(read(root, 'DEBIAN/conffiles'), `${config}\n`);
    await assertMainJob(await serveInstalled(t, [root + program, flag, root + config]));
  });
});
