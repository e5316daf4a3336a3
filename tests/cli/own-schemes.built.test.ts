// The examples in docs/guides/adding-a-scheme.md, as they stand there, and plug-ins that go wrong.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { pluginScheme } from '../../sim/auth/plugins/plugin.ts';
import { addScheme, SCHEMES } from '../../sim/auth/registry.ts';
import { run } from '../../sim/index.ts';
import { checkScheme } from '../../sim/features/conformance/index.ts';
import { workspace } from './command.ts';

const { write, sigscope, json } = workspace();
const page = readFileSync(new URL('../../docs/guides/adding-a-scheme.md', import.meta.url), 'utf8');
for (const [, name, text] of page.matchAll(/```\w+ title="(.+?)"\n(.*?)```/gs)) write(name, text);
const [declared, slower, check, plugged, timed, counted, checkCmma] = [
  ...page.matchAll(/^npx sigscope (.+)$/gm),
].map(([, line]) => line.split(' '));
const modelled = ['--set', 'crypto=modelled'];

test('a declared scheme runs at its own sizes and times, marked user-supplied', () => {
  const { lanes, notes } = json(...declared, ...modelled);
  expect(lanes[1]).toMatchObject({
    label: 'Mine',
    userSupplied: true,
    authBytesPerMessage: 96,
    phasesUs: { sign: 12, verify: 340 },
  });
  expect(lanes[1].prices.map(({ op, us, origin }) => [op, us, origin])).toEqual([
    ['own.sign', 12, 'user-supplied'],
    ['own.token', 900, 'user-supplied'],
    ['own.verify', 340, 'user-supplied'],
  ]);
  expect(notes.join()).toContain('Mine is user-supplied and only modelled');
  expect(json(...slower, ...modelled).lanes[1].outcomes.onTime).toBe(0);
});

test('a declared pool runs dry when tokens are spent faster than they are made', async () => {
  const lane = (tokenUs) => ({ id: 'declared', signUs: 1, verifyUs: 1, tokenUs, poolTokens: 8 });
  const { lanes } = await run('substation-sv', {
    set: { schemes: [lane(10), lane(1000)], durationS: 0.05, crypto: 'modelled' },
  });
  expect(lanes.map(({ notices }) => 'reserve-dry' in notices)).toEqual([false, true]);
});

test('the plug-in passes the suite, and signs a run for real', () => {
  const { checks } = json(...check);
  expect(checks.length).toBeGreaterThan(12);
  expect(checks.filter(({ scheme, passed }) => scheme !== 'lamport' || !passed)).toEqual([]);
  const { lanes, wireDigest } = json(...plugged, '--set', 'durationS=0.3');
  expect(lanes[1]).toMatchObject({
    scheme: 'lamport',
    userSupplied: true,
    authBytesPerMessage: 2048,
    deliveryRatio: 1,
  });
  expect(lanes[1].caution.level).toBe('weak');
  expect(wireDigest).not.toBeNull();
});

test('the plug-in without times costs about what the built-in RSA does', () => {
  const [builtIn, own] = json(...counted, ...modelled, '--set', 'durationS=0.3').lanes;
  expect(own.phasesUs.sign / builtIn.phasesUs.sign).toBeCloseTo(1, 1);
});

test('the CMMA example passes the suite', () => {
  write('cmma.mjs', readFileSync(new URL(`../../${checkCmma.at(-1)}`, import.meta.url)));
  expect(sigscope(...checkCmma.with(-1, 'cmma.mjs'))).toMatchObject({ status: 0, stderr: '' });
});

test('the plug-in can be timed', () => {
  expect(json(...timed).cases.map(({ id }) => id)).toEqual([
    'lamport.keygen',
    'lamport.sign',
    'lamport.verify',
  ]);
});

test('a plug-in’s whole parameter takes no fraction', () => {
  const { stderr } = sigscope(...plugged.slice(0, -1), 'lamport.bits=20.5');
  expect(stderr).toContain('expected a whole number, found 20.5');
});

test('what a plug-in logs stays out of the JSON', () => {
  const noisy = write('noisy.mjs', "export { default } from './lamport.mjs'; console.log('loaded');");
  const { stdout, stderr } = sigscope('list', '--plugin', noisy, '--json');
  expect([JSON.parse(stdout).schemes.at(-1).id, stderr]).toEqual(['lamport', 'loaded\n']);
});

test('a file that is no plug-in is refused by name, and a failed check sets the status', () => {
  const broken = sigscope('list', '--plugin', write('broken.mjs', 'export default {'));
  expect(broken).toMatchObject({ status: 2, stderr: expect.stringMatching(/^sigscope: broken.mjs: .+\n$/) });
  const lax = write(
    'lax.mjs',
    "import all from './lamport.mjs'; export default { ...all, verify: () => true };",
  );
  expect(sigscope('check', lax)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('byte 0 changed was accepted'),
  });
});

const sum = (key, message) =>
  Uint8Array.from({ length: 4 }, (_, i) => message.reduce((s, b) => (s * 31 + b + 1) & 255, key[i]));
const toy = {
  id: 'toy',
  signatureBytes: 4,
  publicKeyBytes: 32,
  securityBits: 0,
  signUs: 1,
  verifyUs: 1,
  generate: (seed) => ({ publicKey: seed, secretKey: seed }),
  sign: sum,
  verify: (key, message, signature) => sum(key, message).join() === signature.join(),
};
let counter = 0;
const builtIn = SCHEMES.length;
afterAll(() => SCHEMES.splice(builtIn));

test.each([
  [
    'ignores the last byte',
    { verify: (key, m, s) => sum(key, m).slice(0, 3).join() === s.slice(0, 3).join() },
    'byte 3 changed was accepted',
  ],
  [
    'ignores the key',
    { generate: () => toy.generate(new Uint8Array(32)) },
    'messages accepted: found 34, expected 0',
  ],
  ['refuses everything', { verify: () => false }, 'message 0 was refused (equation)'],
  ['declares the wrong size', { signatureBytes: 5 }, 'gave a signature of 4 bytes, not the declared 5'],
  ['has randomness of its own', { sign: () => Uint8Array.of(counter++, 0, 0, 0) }, 'a second transcript'],
  ['is asynchronous', { verify: async () => true }, 'verify returned a promise'],
  ['throws', { verify: () => toy.missing() }, 'verify threw: '],
])('the suite catches a plug-in that %s', async (_, fault, words) => {
  const { id } = addScheme(pluginScheme({ ...toy, id: `toy-${counter++}`, ...fault }));
  expect((await checkScheme(id)).map((result) => result.fault).join()).toContain(words);
});

test.each([
  [{ id: 'ra' }, 'id: there is already a scheme called ra'],
  [{ verify: undefined }, 'verify: is missing'],
  [{ signatureBytes: undefined }, 'signatureBytes: is missing'],
  [{ signUS: 1 }, 'did you mean signUs?'],
  [{ version: 2 }, 'reads version 1'],
  [{ parameters: { label: { default: 1, min: 0, max: 2 } } }, 'every scheme has this'],
])('a plug-in with %o is refused', (fault, words) => {
  expect(() => addScheme(pluginScheme({ ...toy, ...fault }))).toThrow(words);
});
