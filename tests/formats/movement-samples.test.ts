// Public traces that we may not redistribute. The manifest beside them holds another reader's answers.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { SAMPLES } from '../cli/command.ts';
import { read, whereIs } from './movement-builders.ts';

const bytesOf = (name) => readFileSync(join(SAMPLES, name));
const present = existsSync(SAMPLES);
const entries = present
  ? JSON.parse(bytesOf('manifest.json')).files.filter(({ file }) => /fcd|ns2/.test(file))
  : [];

test.skipIf(!present)('the folder of samples has traces', () => {
  expect(entries).not.toEqual([]);
});

for (const { file, inspect, detail } of entries.filter((entry) => entry.inspect)) {
  test(`${file} agrees with the manifest`, async () => {
    const trace = await read(bytesOf(file));
    expect(trace).toMatchObject({ nodes: inspect.nodes, warnings: [] });
    if (inspect.at !== undefined) expect(linksAt(trace, inspect.at, 250)).toBe(inspect.links);
    if (detail?.bbox) {
      const { x_min: left, x_max: right, y_min: bottom, y_max: top } = detail.bbox;
      expect(trace).toMatchObject({
        geographic: detail.geo,
        startS: detail.t_first,
        durationS: detail.t_last - detail.t_first,
        bounds: { left, right, bottom, top },
      });
    }
    for (const { t, node0, links_within_250m: links } of detail?.snapshots ?? []) {
      expect(linksAt(trace, t, 250)).toBe(links);
      expect(whereIs(trace, '0', t)).toEqual(node0.map((value) => expect.closeTo(value, 2)));
    }
  });
}

test.skipIf(!present)('the city sample has 45 vehicles and 10 persons', async () => {
  const { nodes, persons, warnings } = await read(bytesOf('grid-persons.fcd.xml'));
  expect([nodes, persons.filter(Boolean).length, warnings]).toEqual([55, 10, []]);
});

test.skipIf(!present)('one run in degrees and in metres has the same distances', async () => {
  const [metric, geo] = await Promise.all(
    ['highway.fcd.xml', 'highway-geo.fcd.xml'].map((f) => read(bytesOf(f))),
  );
  const distances = (trace, timeS) => {
    const places = trace.ids.map((id) => whereIs(trace, id, timeS)).filter(Boolean);
    return places.flatMap(([x, y], i) => places.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)));
  };
  for (const timeS of [80, 100.5, 123]) {
    const [expected, found] = [distances(metric, timeS), distances(geo, timeS)];
    expect(found.length).toBeGreaterThan(1000);
    // Six decimals of a degree are 0.11 m, and the scale of SUMO's UTM is within 0.04% of true.
    expect(expected.filter((metres, i) => !(Math.abs(found[i] - metres) < 0.12 + 4e-4 * metres))).toEqual([]);
  }
});
