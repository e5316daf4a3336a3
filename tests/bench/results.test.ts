import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commitAt } from '../../scripts/commit.ts';
import { calibratedProfile } from '../../sim/features/bench/calibration.ts';
import { compare } from '../../sim/features/bench/compare.ts';
import { meets, ratiosOf } from '../../sim/features/bench/targets.ts';
import { timingOf } from '../../sim/features/bench/timing.ts';
import { inProcess } from '../cli/in-process.ts';
import { observed } from '../scenarios/support.ts';
import { resultOf, timing } from './support.ts';
import { csvRecords } from '../csv.ts';

const { path, write, sigscope } = inProcess();

test('the spread runs from the lower quartile to the upper one', () => {
  expect(timingOf({ id: 'a', impl: 'b', batch: 1 }, [9, 1, 100, 3, 5])).toMatchObject({
    bestUs: 1,
    medianUs: 5,
    spreadUs: 6,
    samples: 5,
  });
});

test('a change counts only if best and median both move by more than a tenth and the mean spread', () => {
  const old = ['slower', 'faster', 'small', 'noisy', 'lucky', 'gone'].map((id) => timing(id, 100));
  const now = [
    timing('slower', 112),
    timing('faster', 88),
    timing('small', 108),
    timing('noisy', 130, { spreadUs: 80 }),
    timing('lucky', 70, { medianUs: 110 }),
    timing('gone', 100, { params: { modulusBits: 1024 } }),
  ];
  const { changes, differences } = compare(
    resultOf([...old, timing('unrun', 1, { suite: 'sim' })], { commit: 'a' }),
    resultOf(now, { cpu: 'Two', commit: 'b' }),
  );
  expect(changes.map(({ verdict }) => verdict).join(' ')).toBe('slower faster same same same added removed');
  expect(differences).toEqual([{ what: 'CPU', old: 'One', new: 'Two' }]);
});

test('an older case that names no coverage is compared with the case for essential coverage', () => {
  const now = ['essential', 'whole'].map((coverage) => timing('ra.sign', 20, { params: { coverage } }));
  expect(compare(resultOf([timing('ra.sign', 20)]), resultOf(now)).changes).toMatchObject([
    { name: 'ra.sign coverage=essential', verdict: 'same' },
    { name: 'ra.sign coverage=whole', verdict: 'added' },
  ]);
});

test('a calibration borrows no other device’s time, and a sum of its primitives counts as measured', () => {
  const probe = (op, when, us) => timing(op, us, { prices: { op, when } });
  const device = calibratedProfile(
    resultOf([probe('curve.doubleBase', { curve: 'P-256' }, 238), probe('sha256.block', {}, 0.25)]),
  );
  const [ecdsa, rsa] = observed({ device, durationS: 0.01, crypto: 'modelled', schemes: ['ecdsa', 'rsa'] })
    .result.lanes;
  const verifying = ecdsa.prices.find(({ op }) => op === 'ecdsa.verify');
  expect([Math.floor(verifying.us), verifying.origin]).toEqual([238, 'measured']);
  const signing = rsa.prices.find(({ op }) => op === 'rsa.sign');
  expect(signing.origin).toBe('estimated');
  expect(signing.parts.find(({ op }) => op === 'rsa.private').source).toContain('own prices');
});

test('a target that allows the core to be slower can be met, and a missing peer gives no ratio', () => {
  const against = (us) =>
    ratiosOf([timing('rsa2048.private', us), timing('rsa2048.private', 100, { impl: 'webcrypto' })]);
  expect(against(111).map(meets)).toEqual([true]);
  expect(against(112).map(meets)).toEqual([false]);
});

test('the command compares saved results and writes CSV, in which a name stays text', async () => {
  write(
    'old.json',
    `\ufeff${JSON.stringify(resultOf([timing('=a', 10)]), null, 1).replaceAll('\n', '\r\n')}`,
  );
  write('new.json', JSON.stringify(resultOf([timing('=a', 20)], { cores: 8 })));
  const { status, stdout } = await sigscope(
    'bench',
    '--open',
    'new.json',
    '--compare',
    'old.json',
    '--csv',
    'new.csv',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/\+100% +slower[^]*machines or settings differ[^]*Cores: 2, and now 8/);
  expect(csvRecords(readFileSync(path('new.csv'), 'utf8'))).toMatchObject([
    { id: "'=a", bestUs: '20', cores: '8', coreBuild: 'fma', commit: '' },
  ]);
});

test.each([
  [['--compare', 'later.json'], 'later.json:1: version: this Sigscope reads version 1, not 2'],
  [['--compare', 'other.json'], 'other.json: this is not a benchmark’s result'],
  [['--compare', 'later.json', '--out', './later.json'], 'already another option’s file'],
  [['--suite', 'core', '--schemes', 'ra'], 'only the suite "schemes" takes this'],
  [['--suite', 'core', '--cases', 'adhoc'], 'only the suite "sim" takes this'],
  [['--cases', 'adhoc.rum'], 'unknown case "adhoc.rum"; did you mean adhoc.run?'],
  [['--cases', 'page', '--no-browser'], 'page.firstChart is timed only in a browser'],
  [['--ns3', 'other.json'], 'ns-3 is timed with --suite sim --no-browser'],
  [['--cases', 'v2v-line', '--no-browser', '--ns3', 'absent'], '--ns3: absent'],
  [['--cases', 'v2v-line', '--no-browser', '--peer', 'absent'], '--peer: absent'],
])('bench %j is refused before anything is timed', async (args, fault) => {
  write('later.json', JSON.stringify({ ...resultOf([]), version: 2 }));
  write('other.json', '{"kind": "substation"}');
  expect(await sigscope('bench', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(fault),
  });
});

test('a build names its commit only in its own checkout, with unchanged sources', () => {
  mkdirSync(path('project/sim'), { recursive: true });
  const root = path('project');
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  write('project/sim/a.ts', '1');
  expect(commitAt(root)).toBeUndefined();
  git('init', '--quiet');
  git('add', '.');
  git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.org',
    '-c',
    'commit.gpgSign=false',
    'commit',
    '-m',
    'a',
  );
  write('project/notes.md', 'Not built.');
  expect(commitAt(root)).toBe(git('rev-parse', 'HEAD'));
  expect(commitAt(path('project/sim'))).toBeUndefined();
  write('project/sim/b.ts', '2');
  expect(commitAt(root)).toBeUndefined();
});
