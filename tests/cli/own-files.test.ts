import { readFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeSavedRun } from '../../sim/formats/saved-run.ts';
import { frameOf, goosePdu, pcap } from '../formats/builders.ts';
import { workspace } from './command.ts';

const { path, write, sigscope, json } = workspace();
const capture = pcap([0, 1, 2].map((sqNum) => ({ ns: sqNum * 2e9, frame: frameOf(goosePdu({ sqNum })) })));

test.each([2 ** 32, 2 ** 32 + 2 ** 20])('a capture of %d bytes is refused for its size', (bytes) => {
  truncateSync(path(write('big.pcap', capture)), bytes);
  const { status, stderr } = sigscope('inspect', 'big.pcap');
  truncateSync(path('big.pcap'), 0);
  expect(stderr).toContain('big.pcap: the file is over the limit of 256 MB');
  expect(status).toBe(2);
});

test('a sweep’s workers read the files that a saved run carries, also from its study.json', async () => {
  const scenario = {
    kind: 'substation',
    capture: 'bus.pcap',
    fileDefaults: true,
    crypto: 'modelled',
    schemes: ['hmac'],
  };
  const saved = writeSavedRun('a', { run: { scenario }, files: [new File([capture], 'bus.pcap')] });
  write('bus.sigscope', new Uint8Array(await saved.arrayBuffer()));
  const [{ digest, sent }] = json('run', 'bus.sigscope').lanes;
  expect(sent).toBe(3);
  json('sweep', 'bus.sigscope', '--seeds', '2', '--out', 'first');
  json('sweep', 'first/study.json', '--out', 'second');
  expect(readFileSync(path('second/results.csv'), 'utf8')).toContain(digest);
});
