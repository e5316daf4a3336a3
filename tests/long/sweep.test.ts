// However a sweep is run, it writes the same bytes.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { COMMAND, workspace } from '../cli/command.ts';
import { TINY, TOY_PLUGIN } from '../sweep/support.ts';
import { HAS_SLURM, startSlurm } from './slurm-cluster.ts';

const { path, write, json } = workspace();
const PATIENCE = { timeout: 120_000, interval: 5 };
const RUNS = 48;

// It has a refused lane, an attached file, a log range and a label that a spreadsheet would run.
write('slow board.yaml', 'name: Slow\nprices: [{ op: ecdsa.verify, us: 4321 }]\n');
write(
  'bay.json',
  JSON.stringify({
    ...TINY,
    durationS: 1,
    schemes: ['none', 'ecdsa', { id: 'ra', label: '=RA, "µ"' }, 'lomos'],
  }),
);
const STUDY = [
  ...['sweep', 'bay.json', '--seeds', '3'],
  ...[
    '--vary',
    'device=zaurus,slow board.yaml',
    '--vary',
    'lomos.height=2,8',
    '--vary',
    'linkMbps=10..1000:4:log',
  ],
];

const tables = (out) =>
  ['results.csv', 'summary.csv'].map((name) => readFileSync(path(`${out}/${name}`), 'utf8'));
const journals = (out) =>
  existsSync(path(`${out}/runs`))
    ? readdirSync(path(`${out}/runs`)).map((name) => path(`${out}/runs/${name}`))
    : [];
const start = (args, env) =>
  spawn(process.execPath, [COMMAND, ...args], { cwd: path('.'), env, stdio: 'ignore' });

let expected;
beforeAll(() => {
  expect(json(...STUDY, '--jobs', '1', '--out', 'one')).toMatchObject({
    ran: RUNS,
    refused: { count: RUNS / 2 },
  });
  expected = tables('one');
});

test.each([
  ['two cores', []],
  ['Chromium', ['--browser']],
])('%s gives the same tables as one core', (out, flags) => {
  json(...STUDY, '--jobs', '2', ...flags, '--out', out);
  expect(tables(out)).toEqual(expected);
});

test('a sweep that is killed halfway, in the middle of a line, resumes with what is missing', async () => {
  const sweep = start([...STUDY, '--jobs', '2', '--out', 'killed']);
  const lines = () =>
    journals('killed').flatMap((file) => readFileSync(file, 'utf8').split('\n').slice(0, -1));
  await vi.waitUntil(() => lines().length >= RUNS / 2, PATIENCE);
  sweep.kill('SIGKILL');
  await once(sweep, 'exit');
  const whole = lines();
  writeFileSync(journals('killed')[0], whole.join('\n').slice(0, -40));
  const reused = whole.length - 1;
  expect(json(...STUDY, '--out', 'killed')).toMatchObject({ reused, ran: RUNS - reused });
  expect(tables('killed')).toEqual(expected);
});

const PYTHON = '/usr/bin/python3';

test.skipIf(spawnSync(PYTHON, ['-c', 'import pandas']).status !== 0)(
  'pandas reads the tables with no options, and finds the same means',
  () => {
    const script = `
import json, pandas
results, summary = pandas.read_csv("results.csv"), pandas.read_csv("summary.csv")
own = summary[summary.versus.isna() & (summary.metric == "latencyUs.p99")].set_index(["point", "label"])
seeds = results.groupby(["point", "label"])["latencyUs.p99"]
print(json.dumps({
    "rows": len(results),
    "text": [name for name in results if not pandas.api.types.is_numeric_dtype(results[name])],
    "means": (seeds.mean() / own["mean"] - 1).abs().max(),
    "tops": ((seeds.mean() + 4.302653 * seeds.sem()) / own["high"] - 1).abs().max(),
}))`;
    expect(
      JSON.parse(
        execFileSync(PYTHON, ['-W', 'error::UserWarning', '-c', script], {
          cwd: path('one'),
          encoding: 'utf8',
        }),
      ),
    ).toEqual({
      rows: 4 * RUNS,
      text: [
        'device',
        'scheme',
        'label',
        'status',
        'cause',
        'coveredBits',
        'timings',
        'digest',
        'cannotWin',
        'cannotWinReason',
      ],
      means: expect.closeTo(0, 10),
      tops: expect.closeTo(0, 6),
    });
  },
);

describe.skipIf(!HAS_SLURM)('on Slurm', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startSlurm(2)));
  afterAll(() => cluster?.stop());
  const onCluster = (...args) =>
    spawnSync(process.execPath, [COMMAND, ...args, '--slurm', '--json'], {
      cwd: path('.'),
      // A filter that a user may have exported, and that matches none of these jobs.
      env: { ...cluster.env, SQUEUE_NAMES: 'something-else' },
      encoding: 'utf8',
    });

  test('arrays are cut to the limit, take their options, and are collected after a kill', async () => {
    const out = `it's "$HOME" \`id\` 100%j \\ é`;
    const args = [...STUDY, '--out', out, '--tasks', '3', '--sbatch=--partition=other', '--sbatch=--hold'];
    const queue = () =>
      cluster.ask('squeue', '--array', '--noheader', '--format=%F %K %P').split('\n').sort();
    const first = start([...args, '--slurm'], cluster.env);
    const jobs = path(`${out}/slurm/jobs`);
    await vi.waitUntil(() => existsSync(jobs) && readFileSync(jobs, 'utf8') === '1\n2\n', PATIENCE);
    first.kill('SIGKILL');
    expect(queue()).toEqual(['1 0 other', '1 1 other', '2 0 other']);
    cluster.ask('scontrol', 'release', '1');
    cluster.ask('scancel', '2');

    const { stdout, stderr } = onCluster(...STUDY, '--out', out, '--tasks', '1');
    expect(JSON.parse(stdout), stderr).toMatchObject({ ran: RUNS / 3, failed: { count: 0 } });
    expect(tables(out)).toEqual(expected);
  });

  test('tasks load plug-ins, and sbatch’s refusal is passed on', () => {
    const args = [
      'sweep',
      'bay.json',
      '--plugin',
      write('toy.mjs', TOY_PLUGIN),
      '--schemes',
      'toy',
      '--seeds',
      '2',
      '--out',
      'toy 5%j',
    ];
    expect(onCluster(...args, '--sbatch=--partition=absent')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/sbatch failed.*partition/i),
    });
    expect(onCluster(...args, '--tasks', '1').status).toBe(0);
    expect(tables('toy 5%j')[0].match(/,toy,.*,ok,/g)).toHaveLength(2);
    expect(readdirSync(path('toy 5%j/slurm')).filter((name) => /^\d+_0\.log$/.test(name))).toHaveLength(1);
  });
});

test('a hundred times as many points need at most 1.3 times the memory', () => {
  const report =
    'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  write('least.json', JSON.stringify({ ...TINY, durationS: 0.01, faultsPerS: 100, schemes: ['none'] }));
  const peakKB = (side) => {
    const axes = ['linkMbps', 'cableM'].flatMap((key) => ['--vary', `${key}=10..1000:${side}`]);
    const args = [
      // V8's usual nursery is 32 MB of garbage, which only the longer sweep lasts long enough to fill.
      '--max-semi-space-size=4',
      '--import',
      report,
      COMMAND,
      'sweep',
      'least.json',
      ...axes,
      '--jobs',
      '2',
      '--out',
      `side-${side}`,
    ];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: path('.'), encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    expect(tables(`side-${side}`)[0].split('\n')).toHaveLength(side * side + 2);
    return Number(stderr.trim().split('\n').at(-1));
  };
  expect(peakKB(100) / peakKB(10)).toBeLessThan(1.3);
});

test.skipIf(spawnSync('pdftoppm', ['-v']).status !== 0)(
  'a PDF is vector, and poppler finds its text and draws every letter',
  () => {
    const { figures } = json(
      'plot',
      'one',
      '--format',
      'pdf',
      '--x',
      'linkMbps',
      '--y',
      'device',
      '--point',
      '15',
    );
    const [pdf] = figures.find(({ type }) => type === 'lines').files;
    const poppler = (tool, ...args) => execFileSync(tool, args, { cwd: path('.') });
    expect(String(poppler('pdfinfo', pdf))).toMatch(/Page size: +252 x/);
    expect(
      String(poppler('pdfimages', '-list', pdf))
        .trim()
        .split('\n'),
    ).toHaveLength(2);
    const boxes = String(poppler('pdftotext', '-bbox', pdf, '-'));
    const words = [...boxes.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)</g)];
    expect(words.map((word) => word[5])).toEqual(expect.arrayContaining(['Simulated,', '(Mbit/s)', 'ECDSA']));
    // Four pixels a point. A font with missing outlines still gives its text, but leaves its words faint.
    const pixels = poppler('pdftoppm', '-gray', '-r', '288', pdf);
    const header = /^P5\s1008 \d+\s255\s/.exec(pixels.toString('latin1', 0, 30))[0].length;
    for (const [, ...box] of words) {
      const [left, top, right, bottom] = box.slice(0, 4).map((length) => Math.round(4 * length));
      let ink = 0;
      for (let y = top; y < bottom; y++)
        for (let x = left; x < right; x++) ink += pixels[header + 1008 * y + x] < 128;
      expect(ink / ((right - left) * (bottom - top)), box[4]).toBeGreaterThan(0.06);
    }
  },
);
