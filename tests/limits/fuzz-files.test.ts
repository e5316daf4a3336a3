import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { InputError } from '../../sim/base/input-error.ts';
import { readAsRelationships } from '../../sim/formats/as-relationships/index.ts';
import { readDocument } from '../../sim/formats/document/document.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { readSavedRun, writeSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import { withPlainLineEnds } from '../../sim/formats/text/text.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { Run } from '../../sim/run/run.ts';
import { jsonParts, openResults } from '../../sim/features/explore/files.ts';
import { SweepTable } from '../../sim/features/explore/sweep-table.ts';
import { pointCount } from '../../sim/features/sweep/points.ts';
import { readResults } from '../../sim/features/sweep/read-results.ts';
import { resolveStudy, runCount, scenarioAt } from '../../sim/features/sweep/study.ts';
import { pack, unpack } from '../../web/platform/links/pack.ts';
import { csvOf, madeUp } from '../sweep/support.ts';
import { fuzz, textMutants, valueMutants } from './mutants.ts';

const noFiles = (name) => Promise.reject(new InputError(`${name}: no such file`));

const YAML = `kind: substation # a comment
device: &own
  name: "Relay"
  prices: [{op: ecdsa.verify, us: 100}]
devices: { relay: *own }
schemes:
  - ecdsa
  - id: ra
    label: 'RA'
`;

test('a damaged YAML file is refused, or read as the library alone reads it', () =>
  fuzz(
    textMutants(YAML),
    500,
    (text) => readDocument('a.yaml', text).value,
    (value, text) =>
      expect(value).toEqual(
        parse(withPlainLineEnds(text), { logLevel: 'error', stringKeys: true, resolveKnownTags: false }),
      ),
  ));

const SHORT = { durationS: 0.1, warmupS: 0, drainS: 0.1, crypto: 'modelled' };
const DEVICE = { name: 'Own', prices: [{ op: 'ecdsa.verify', us: 100 }] };
const SCENARIOS = [
  {
    kind: 'substation',
    bays: 2,
    device: DEVICE,
    pricesUs: { 'ra.sign': 5 },
    schemes: [{ id: 'lomos', height: 8, devices: { relay: 'zaurus' } }],
    interventions: [{ atS: 0, kind: 'flood', bay: 1, perS: 100, forMs: 10 }],
  },
  {
    kind: 'vehicular',
    road: 'city',
    vehicles: 4,
    blocks: 2,
    schemes: [{ id: 'ra', label: 'R', poolTokens: 2 }],
    interventions: [{ atS: 0, kind: 'brake', node: 1 }],
  },
  {
    kind: 'adhoc',
    layout: 'line',
    hops: 2,
    joiners: 1,
    schemes: ['ecdsa'],
    interventions: [{ atS: 0, kind: 'move', node: 1, xM: 5, yM: 0 }],
  },
  {
    kind: 'bgpsec',
    ases: 8,
    announcements: 1,
    dumpRoutes: 2,
    schemes: [{ id: 'neven', verify: 'eager' }],
    interventions: [{ atS: 0, kind: 'fail-link' }],
  },
];

test.each(SCENARIOS)('a damaged $kind scenario is refused, or runs', (scenario) =>
  fuzz(
    valueMutants({ ...scenario, ...SHORT }),
    120,
    (written) => prepare({ scenario: written }, {}, noFiles),
    ({ setup }) => {
      const run = new Run(setup);
      for (let slice = 0; slice < 40; slice++) run.advance(20);
      expect(run.result().digest).toMatch(/^[0-9a-f]{16}$/);
    },
  ),
);

const LINK = {
  scenario: SCENARIOS[0],
  preset: 'substation',
  playheadS: 1,
  lane: 0,
  hidden: ['a'],
  digest: '0123456789abcdef',
};

/** With a right checksum, which no damage in the post would give. */
function sealed(text) {
  const body = createHash('sha256').update(text).digest('hex').slice(0, 8) + text;
  return `1.${body.length}.${body}`;
}
const deflated = (json) => deflateRawSync(json).toString('base64url');

test.each([
  ['JSON', textMutants(JSON.stringify(LINK)).map(deflated)],
  ['values', valueMutants(LINK).map((link) => deflated(JSON.stringify(link)))],
  ['deflate data', textMutants(deflated(JSON.stringify(LINK)))],
])('a link with damaged %s is refused, or can be shared again', (_, mutants) =>
  fuzz(mutants.map(sealed), 300, unpack, (link) =>
    expect(JSON.stringify(unpack(pack(link)))).toBe(JSON.stringify(link)),
  ),
);

test('a damaged saved run is refused, or keeps its files through another saving', () =>
  fuzz(
    textMutants(readFileSync(new URL('../share/version-1.sigscope', import.meta.url), 'utf8')),
    200,
    async (text) => {
      const file = new File([text], 'a.sigscope');
      await prepare({ file: await openFile(file) }, {}, noFiles);
      return readSavedRun(file);
    },
    async (saved) => {
      const { files } = await readSavedRun(writeSavedRun('b', saved));
      expect(await files[0].text()).toBe(await saved.files[0].text());
    },
  ));

test('damaged AS relationships are refused, or give only ASes that the text names', () =>
  fuzz(
    textMutants('# source\n1|2|-1\n1|30|-1|bgp\r\n2|30|0\n30|4200000000|-1\n'),
    400,
    (text) => readAsRelationships(new File([text], 'a.txt')),
    ({ graph }, text) =>
      expect(text.match(/\d+/g).map(Number)).toEqual(expect.arrayContaining([...graph.asns])),
  ));

const STUDY = {
  version: 1,
  scenario: { kind: 'substation', seed: 1, schemes: [{ id: 'ra', label: 'A' }] },
  seeds: 2,
  axes: [
    { key: 'deadlineMs', range: { from: 1, to: 8, steps: 3, scale: 'log' } },
    { key: 'level', title: 'Level', values: [80, 112], set: { 'ra.modulusBits': [1024, 2048] } },
  ],
};

test('a damaged study is refused, or has a scenario for its last point', () =>
  fuzz(
    valueMutants(STUDY),
    200,
    (scenario) => resolveStudy({ scenario }, {}, noFiles),
    (study) => {
      expect(runCount(study)).toBeGreaterThan(0);
      expect(scenarioAt(study, pointCount(study.axes) - 1).kind).toBe('substation');
    },
  ));

const AXES = [
  { key: 'x', title: 'X', scale: 'linear', values: [1, 2] },
  { key: 'y', title: 'Y', scale: 'category', values: ['a', 'b'] },
];
const RESULTS = madeUp(AXES, { A: ({ x }) => x });

test('a damaged results.csv is refused, or has every row on its grid', () =>
  fuzz(
    textMutants(csvOf(RESULTS)),
    500,
    (text) => readResults('results.csv', text),
    ({ axes, rows }) =>
      expect(rows.filter(({ point }) => !(point >= 0 && point < pointCount(axes)))).toEqual([]),
  ));

test('a damaged export from Explore is refused, or can be exported again', () => {
  const table = new SweepTable(AXES);
  table.add(RESULTS.rows);
  return fuzz(
    valueMutants(JSON.parse(jsonParts(table, { ...STUDY, axes: AXES }).join(''))),
    200,
    (value) => openResults([new File([JSON.stringify(value)], 'a.json')]),
    (opened) => expect(JSON.parse(jsonParts(opened.table, opened.study).join('')).rows).not.toEqual([]),
  );
});
