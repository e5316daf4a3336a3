import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LabService } from '../../sim/features/lab/service.ts';
import { toHtml } from '../../sim/features/report/html.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { place } from '../formats/movement-builders.ts';
import { gooseBlock, ied, sclOf } from '../formats/scl-builders.ts';
import { inProcess } from './in-process.ts';

const { path, write, sigscope } = inProcess();

const AWKWARD = `-it's "a" $(touch hit) \`touch hit\` \\ <b>&amp;  *\t\x1b\u202e\u00a0é\n`;
const TABLE = 'time,source,size\n0.01,<script>alert(1)</script>,100\n0.02,B,120\n0.03,B,120\n';
const QUICK = ['--set', 'crypto=modelled'];

const MARKS = { amp: '&', lt: '<', gt: '>', quot: '"' };
const unescaped = (html) => html.replace(/&(amp|lt|gt|quot);/g, (_, name) => MARKS[name]);
const matches = (html, pattern) => [...html.matchAll(pattern)].map(([, inner]) => unescaped(inner));
const rowsIn = (html) =>
  [...html.matchAll(/<tr>.*?<\/tr>/g)].map(([row]) => matches(row, /<t[hd][^>]*>(.*?)<\/t[hd]>/g));

async function reportOf(...words) {
  const { status, stdout, stderr } = await sigscope('run', '--json', '--report', 'report.html', ...words);
  expect(status, stderr).toBe(0);
  return { result: JSON.parse(stdout), html: readFileSync(path('report.html'), 'utf8') };
}

/** A real shell reads the report's command, and the words that it finds are run. */
async function repeated(html) {
  const [command] = matches(html, /<pre>(.*?)<\/pre>/gs);
  expect(command).toMatch(/^[\n -~é]*$/);
  const script = `npx() { printf '%s\\0' "$@"; }\n${command}\ntest ! -e hit`;
  const [, run, ...words] = execFileSync('sh', ['-c', script], { cwd: path('.'), encoding: 'utf8' }).split(
    '\0',
  );
  return JSON.parse((await sigscope(run, '--json', ...words.slice(0, -1))).stdout);
}

async function reportOfPage(request) {
  const lab = new LabService({ nowMs: () => 0, workers: 0 });
  const { written } = await lab.start({ files: [], ...request }, () => undefined);
  await lab.advance();
  const { result } = lab.progress();
  return { result, html: toHtml(await lab.report(result, written)) };
}

describe('a report', () => {
  test.each([
    ['substation', '--schemes', 'ecdsa,hmac-group', '--set', 'durationS=0.2', '--set', 'redundancy=prp'],
    ['v2v-line', '--set', 'durationS=0.2', '--set', 'warmupS=0', '--set', 'vehicles=70'],
    ['wifi-chain', '--set', 'durationS=1', '--set', 'warmupS=0'],
    ['bgpsec', '--schemes', 'ecdsa', '--set', 'ases=20'],
  ])('of %s holds its verdict, charts and prices, and repeats its digest', async (...words) => {
    const { result, html } = await reportOf(...words, ...QUICK, '--seed', '7');
    expect(unescaped(html)).toContain(result.verdict.headline);
    expect(html).toContain(result.digest);
    expect(html.match(/<svg/g).length).toBeGreaterThan(3);
    expect(html).not.toMatch(/NaN|undefined|\[object|<script|\b(src|href)=|url\(|@import/);
    const rows = rowsIn(html);
    for (const { op, origin, source } of result.lanes.flatMap(({ prices }) => prices)) {
      const row = [expect.stringContaining(op), expect.any(String), origin, expect.stringContaining(source)];
      expect(rows).toContainEqual(row);
    }
    expect(rows).toContainEqual(['Seed', 'seed', '7', 'scenario']);
    expect(rows).toContainEqual(['Processor queue', 'queueMessages', '1024 messages', 'default']);
    expect((await repeated(html)).digest).toBe(result.digest);
  });

  test('lists the parameters of its own radio, and not those of the other', async () => {
    const { html } = await reportOf('cv2x-line', '--set', 'vehicles=10');
    const keys = rowsIn(html).map(([, key]) => key);
    expect(['subchannels', 'propagation', 'mtuBytes'].filter((key) => keys.includes(key))).toEqual([
      'subchannels',
    ]);
    expect(html).toContain('10 LTE-V2X radios');
  });

  test('keeps awkward names as text, hashes its files and quotes them for the shell', async () => {
    const lanes = JSON.stringify([{ id: 'ecdsa', label: `</td><img> '$HOME'\u00a0` }]);
    const { result, html } = await reportOf(
      '--set',
      `schemes=${lanes}`,
      ...QUICK,
      '--',
      write(AWKWARD, TABLE),
    );
    expect(html).not.toMatch(/<(script|img|b)>/);
    expect(rowsIn(html).flat()).toContain('<script>alert(1)</script>');
    expect(html).toContain(
      `${TABLE.length} bytes, SHA-256 ${createHash('sha256').update(TABLE).digest('hex')}`,
    );
    expect(await repeated(html)).toEqual(result);
  });

  test('hashes a scenario, and the files that it names in its own folder', async () => {
    mkdirSync(path('site'));
    const station = sclOf(ied('A', gooseBlock('trip', { to: ['B'] })), ied('B'));
    writeFileSync(path('site/a.scd'), station);
    write('site/run.yaml', 'kind: substation\nscl: a.scd\nschemes: [none]\ndurationS: 0.1\n');
    const { result, html } = await reportOf('site/run.yaml');
    expect(matches(html, /<li>(\S+), [\d,]+ bytes, SHA-256/g)).toEqual(['site/run.yaml', 'site/a.scd']);
    expect(rowsIn(html)).toContainEqual([result.lanes[0].streams[0].id, 'A', 'B', expect.any(String)]);
    expect((await repeated(html)).digest).toBe(result.digest);
  });

  test('shows the deliveries that a stream missed beside its margin', async () => {
    const { result, html } = await reportOf('substation', '--schemes', 'none', '--set', 'lossPercent=20');
    const { id, outcomes, marginUs } = result.lanes[0].streams[0];
    expect(Math.min(marginUs, outcomes.lost)).toBeGreaterThan(0);
    expect(rowsIn(html)).toContainEqual([
      id,
      '2 ms',
      expect.stringContaining(`ms (${outcomes.lost} missed)`),
    ]);
  });

  test('from the page repeats a changed preset, and a run of a file', async () => {
    const changed = { ...presetById('wifi-chain').scenario, standard: '802.11a', rateMbps: 12, durationS: 1 };
    const file = new File([TABLE], write(`${AWKWARD}.csv`, TABLE));
    for (const request of [{ written: changed }, { written: { kind: 'substation' }, dropped: [file] }]) {
      const { result, html } = await reportOfPage(request);
      expect((await repeated(html)).digest).toBe(result.digest);
    }
  });

  test('from the page writes out a scenario that no preset leads to', async () => {
    const trace = place(0, 0, 0) + place(1, 100, 0);
    const movement = write(`${AWKWARD}.ns2`, trace);
    const written = { kind: 'adhoc', movement, schemes: [{ id: 'none', label: `it's $HOME` }], durationS: 1 };
    const { result, html } = await reportOfPage({ written, files: [new File([trace], movement)] });
    expect(html).toContain(`scenario-${result.digest}.json`);
    expect((await repeated(html)).digest).toBe(result.digest);
  });

  test.each([
    [['--report', 'own.csv'], '--report: own.csv is an input of this run'],
    [['--report', 'out', '--pcap', './out'], '--report: out is also the name of the capture'],
    [['--report', 'absent/out.html'], 'absent/out.html: '],
  ])('is refused with %j', async (words, message) => {
    const { status, stdout, stderr } = await sigscope('run', write('own.csv', TABLE), ...words);
    expect({ status, stdout, stderr }).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect(readFileSync(path('own.csv'), 'utf8')).toBe(TABLE);
  });
});
