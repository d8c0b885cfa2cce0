import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const SANDBOX = 'server/core/sandbox';

const namesIn = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const listing = spawnSync('systemd-analyze', ['syscall-filter'], { encoding: 'utf8' }).stdout;

/** The system calls that a name of systemd stands for: itself, or the members of a group. */
function expand(name) {
  if (!name.startsWith('@')) {
    return [name];
  }
  const group = listing.split('\n\n').find((lines) => lines.startsWith(`${name}\n`));
  return namesIn(group, /^ +([@\w-]+)$/gm).flatMap(expand);
}

test('the unit allows every system call that the sandbox makes or allows', {
  skip: !listing && 'It needs systemd-analyze.',
}, () => {
  const unit = readFileSync('docker/package/tilescope.service.in', 'utf8');
  const allowed = namesIn(unit, /^SystemCallFilter=(.*)$/gm).join(' ').split(' ').flatMap(expand);
  const source = readdirSync(SANDBOX).map((name) => readFileSync(`${SANDBOX}/${name}`)).join('');
  const needed = namesIn(source, /\b(?:SYS_|(?<!define )(?:ANY|WITH|WITH_BITS|OPEN)\()(\w+)/g);
  assert.ok(needed.includes('landlock_restrict_self') && needed.includes('execve'));
  assert.deepEqual(needed.filter((call) => call !== 'name' && !allowed.includes(call)), []);
});
