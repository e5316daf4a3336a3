// Plug-ins that end the process, never return, or cannot verify.
import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { csvRecords } from '../csv.ts';
import { TINY } from '../sweep/support.ts';
import { workspace } from './command.ts';

const { path, write, sigscope, json } = workspace();
afterEach(() => vi.unstubAllEnvs());

const SOUND = `
import { createHmac } from 'node:crypto';
const sign = (key, message) => createHmac('sha256', key).update(message).digest();
export default {
  id: 'mine',
  parameters: { faulty: { default: 0, min: 0, max: 1 } },
  signatureBytes: 32,
  publicKeyBytes: 32,
  securityBits: 128,
  signUs: 1,
  verifyUs: 1,
  generate: (seed) => ({ publicKey: seed, secretKey: seed }),
  sign,
  verify: (key, message, signature) => sign(key, message).equals(signature),
};`;
write('sound.mjs', SOUND);
write('tiny.json', JSON.stringify({ ...TINY, schemes: ['mine'] }));

/** The flag for a sound plug-in with these members replaced, and this code before them. */
const plugin = (members, before = '') => [
  '--plugin',
  write('mine.mjs', `import sound from './sound.mjs'; ${before}; export default { ...sound, ${members} };`),
];
const RUN = ['run', 'tiny.json'];
const MODELLED = [...RUN, '--set', 'crypto=modelled'];
const SWEEP = ['sweep', 'tiny.json', '--vary', 'mine.faulty=1,0', '--jobs', '1', '--out'];
const refusal = (words) => ({ status: 2, stdout: '', stderr: expect.stringContaining(words) });

/** The limit also covers the start of the trial process, which takes a while on a busy machine. */
const shortenLimit = () => vi.stubEnv('SIGSCOPE_PLUGIN_TIMEOUT_S', '3');

test.each([
  ['generate: () => exit(0)', 'generate called process.exit(0)'],
  ['verify() { try { process.exit(); } catch { return true; } }', 'verify called process.exit()'],
  ['signatureBytes: () => process.abort()', 'signatureBytes called process.abort()'],
])('a run with %s fails, and names the function', (members, words) => {
  const faulty = plugin(members, "import { exit } from 'node:process'");
  expect(sigscope(...RUN, ...faulty)).toMatchObject(refusal(`the plug-in mine: ${words}\n`));
});

test.each([
  ['process.exit(0)', 'ended the process with status 0'],
  ['await new Promise(() => {})', 'awaits a promise that never settles'],
])('a plug-in that runs %s as it loads is refused by name', (code, words) => {
  expect(sigscope('check', ...plugin('', code))).toMatchObject(
    refusal(`mine.mjs: while loading, the plug-in ${words}`),
  );
});

test('a plug-in that never finishes loading is refused by name', () => {
  vi.stubEnv('SIGSCOPE_PLUGIN_TIMEOUT_S', '0.2');
  expect(sigscope(...RUN, ...plugin('', 'for (;;)'))).toMatchObject(
    refusal('mine.mjs: the plug-in did not finish loading within 0.2 s; set SIGSCOPE_PLUGIN_TIMEOUT_S'),
  );
});

test('a signer that never returns fails the conformance suite', () => {
  shortenLimit();
  expect(sigscope('check', ...plugin('sign() { for (;;); }'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('the plug-in mine: sign did not return within 3 s'),
  });
});

test('a protocol that passes its trial and then never returns is named', () => {
  shortenLimit();
  // The trial has only four messages, and so four trees.
  const source = readFileSync(new URL('../../examples/cmma.mjs', import.meta.url), 'utf8');
  const looping = source.replace('if (!hasStaticFields', 'while (trusted?.header.tree > 5);\n$&');
  const flags = ['--plugin', write('looping.mjs', looping), '--schemes', 'cmma', '--set', 'crypto=modelled'];
  expect(sigscope('run', 'substation', ...flags)).toMatchObject(
    refusal('the plug-in cmma: receiver.message did not return within 3 s'),
  );
});

test('in a sweep, only the point at which the plug-in exits fails', () => {
  const faulty = plugin('sign: (...args) => (args[3].faulty ? process.exit(0) : sound.sign(...args))');
  expect(sigscope(...SWEEP, 'exits', ...faulty).status).toBe(1);
  expect(csvRecords(readFileSync(path('exits/results.csv'), 'utf8'))).toMatchObject([
    { status: 'failed', cause: 'its worker stopped: the plug-in mine: sign called process.exit(0)' },
    { status: 'ok' },
  ]);
});

test('a plug-in that prints and leaves a timer running spoils neither the JSON nor the exit', () => {
  const noisy = plugin('', "process.stdout.write('hello'); setInterval(() => {}, 1000)");
  expect(json(...MODELLED, ...noisy).verdict.winner).toBe('mine');
});

test('a plug-in cannot clear the exit status of a failed requirement', () => {
  const clearing = plugin('', "process.on('exit', () => (process.exitCode = 0))");
  expect(sigscope(...MODELLED, ...clearing, '--require', 'worst<=1us').status).toBe(1);
});

test('a verifier that refuses everything gets no modelled run and no sweep, and a real run shows why', () => {
  const never = plugin('verify: () => false');
  for (const command of [MODELLED, [...SWEEP, 'never']])
    expect(sigscope(...command, ...never)).toMatchObject(refusal('mine: verify refuses a genuine signature'));
  const [{ outcomes, expected }] = json(...RUN, ...never).lanes;
  expect([outcomes.rejected, expected > 0]).toEqual([expected, true]);
});

test('a verifier that accepts everything is broken, and cannot win', () => {
  const { verdict, lanes } = json(...MODELLED, ...plugin('verify: () => true'));
  expect([verdict.winner, lanes[0].cannotWin.id]).toEqual([null, 'broken']);
});

test.each([
  [[...RUN, '--pcap', 'mine.mjs'], 'is an input of this run'],
  [[...RUN, '--pcap', 'sound.mjs'], 'is an input of this run'],
  [['bench', '--no-browser', '--out', 'sound.mjs'], 'is already another option’s file'],
])('%j does not overwrite a plug-in or a module that it imports', (args, words) => {
  const flag = plugin('');
  const source = readFileSync(path(args.at(-1)), 'utf8');
  expect(sigscope(...args, ...flag)).toMatchObject(refusal(words));
  expect(readFileSync(path(args.at(-1)), 'utf8')).toBe(source);
});

test.skipIf(process.platform === 'win32')('a call that cannot be interrupted is named too', () => {
  shortenLimit();
  // The child waits until its parent has gone.
  const wait = "execSync('while kill -0 $PPID; do sleep 1; done', { stdio: 'ignore' })";
  const blocked = plugin(`sign: () => ${wait}`, "import { execSync } from 'node:child_process'");
  expect(sigscope(...RUN, ...blocked)).toMatchObject({
    signal: 'SIGKILL',
    stderr: expect.stringContaining('the plug-in mine: sign did not return within 3 s'),
  });
});
