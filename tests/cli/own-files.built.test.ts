import { readFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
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

test('inspect says what was taken, assumed and left out, of a file alone or named in a scenario', () => {
  write('nodes.csv', 'id,x,y,colour\na,0,0,red\nb,100,0,blue\n');
  const alone = json('inspect', 'nodes.csv');
  const { taken, assumed, leftOut, forRun } = alone;
  expect(taken).toEqual([expect.stringContaining('2 positions of 2 nodes')]);
  expect(assumed).toContainEqual(expect.stringContaining('metres'));
  expect(leftOut).toEqual([expect.stringContaining('colour')]);
  expect(forRun[0]).toContain('durationS is 5');

  const named = json('inspect', write('site.yaml', 'kind: adhoc\nmovement: nodes.csv\n'));
  expect(named).toMatchObject({ files: [{ name: 'nodes.csv', taken, assumed, leftOut }], forRun });
  expect(sigscope('inspect', 'nodes.csv').stdout).toContain(`Left out:\n  ${leftOut[0]}\n`);
});

test('inspect describes a file that cannot be run, and says why it cannot', () => {
  const found = json('inspect', write('one.csv', 'id,x,y\na,0,0\n'));
  expect(found).toMatchObject({ nodes: 1, forRun: [expect.stringMatching(/is refused: .*a run needs 2/)] });
});
