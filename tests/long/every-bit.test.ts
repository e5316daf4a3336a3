// As tests/scenarios/every-bit.test.ts, on captures from real devices.
import { existsSync } from 'node:fs';
import { describe, test } from 'vitest';
import { SAMPLES } from '../cli/command.ts';
import { COVERING_LANES, expectEveryBitCovered, played, sampleFile } from '../scenarios/coverage-support.ts';

describe.skipIf(!existsSync(SAMPLES))('flipping each bit in turn', () => {
  test.each(['goose-busy-vlan0.pcap', 'goose-sel-mixed.pcap', 'goose-ge-f650.pcap', 'sv-60hz-vlan.pcap'])(
    'of a message in %s deceives no lane, in either form',
    async (name) => expectEveryBitCovered(await played(sampleFile(name), COVERING_LANES), 1),
  );
});
