// Real files from other tools, with the answers of separate readers.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readLinkLayer } from '../../sim/formats/capture/link-layer.ts';
import { readPcap } from '../../sim/formats/capture/pcap.ts';
import { inspect, run } from '../../sim/index.ts';
import { SAMPLES } from '../cli/command.ts';

const present = existsSync(SAMPLES);
const fileOf = (name) => new File([readFileSync(join(SAMPLES, name))], name);
const manifest = present ? JSON.parse(readFileSync(join(SAMPLES, 'manifest.json'), 'utf8')).files : [];
const names = present
  ? readdirSync(SAMPLES).filter((name) => !/^(manifest\.json|rfc\d+-vectors\.json|process-bus)$/.test(name))
  : [];

const KINDS = {
  pcap: 'substation',
  pcapng: 'substation',
  scl: 'substation',
  fcd: 'vehicular',
  ns2: 'adhoc',
  'as-rel': 'bgpsec',
};
const MODELLED = { crypto: 'modelled' };

describe.skipIf(!present)('the sample', () => {
  test.each(names)('%s gives the manifest’s answers, and runs', async (name) => {
    const { inspect: expected, detail } = manifest.find(({ file }) => file === name);
    // The city sample has 45 vehicles and 10 persons.
    const { at, ...answers } = expected ?? { nodes: 55 };
    const found = await inspect(fileOf(name), at === undefined ? {} : { atS: at, rangeM: 250 });
    expect(found).toMatchObject(answers);

    const kind = KINDS[found.format];
    const schemes = [kind === 'substation' ? 'hmac' : 'ecdsa'];
    const shorter = { vehicular: { durationS: 2 }, bgpsec: { announcements: 1 } }[kind];
    const { scenario, lanes } = await run(fileOf(name), { schemes, set: { ...MODELLED, ...shorter } });
    const [lane] = lanes;
    expect(scenario.kind).toBe(kind);
    expect(lane.outcomes.onTime).toBeGreaterThan(0);
    if (!scenario.capture) return;
    const streams = [...detail.goose_streams, ...detail.sv_streams];
    expect(found.format).toBe(detail.format);
    expect(lane.streams.map(({ sent }) => sent)).toEqual(
      streams.map((one) => one.distinct_messages ?? one.frames),
    );
    expect(lane.outcomes.onTime).toBe(lane.expected);
  });

  test.each(['prp-linux.pcap', 'hsr-linux.pcap'])('%s has two copies of each sequence number', (name) => {
    const copies = new Map();
    readPcap(new Uint8Array(readFileSync(join(SAMPLES, 'process-bus', name))), ({ linkType, bytes }) => {
      const { sequence } = readLinkLayer(linkType, bytes).redundancy;
      copies.set(sequence, (copies.get(sequence) ?? 0) + 1);
    });
    expect(new Set(copies.values())).toEqual(new Set([2]));
  });

  test.each(manifest.filter(({ file }) => file.startsWith('scl-')))(
    '$file has a separate reader’s subscribers',
    async ({ file, detail }) => {
      const listed = [...detail.GSEControl, ...detail.SampledValueControl].flatMap(
        ({ ied, IEDName_subscribers: to }) => to.map((one) => [ied, one]),
      );
      const pairs = [...listed, ...detail.publisher_subscriber_pairs_from_ExtRef].filter(
        ([from, to]) => from !== to,
      );
      const { blocks } = await inspect(fileOf(file));
      expect(
        new Set(
          blocks.flatMap(({ publisher, subscribers }) => subscribers.map((to) => `${publisher},${to}`)),
        ),
      ).toEqual(new Set(pairs.map(String)));
    },
  );
});
