import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSavedRun, writeSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import { run } from '../../sim/index.ts';

// Files like this are on people's disks. Never change it.
const FIXED = readFileSync(new URL('version-1.sigscope', import.meta.url), 'utf8');
const fileOf = (text) => new File([text], 'lecture.sigscope');

test('a version 1 saved run gives what its scenario and trace give apart', async () => {
  const [, header, ...trace] = FIXED.split('\n');
  const files = [new File([trace.join('\n')], 'three.ns2')];
  const result = await run(fileOf(FIXED));
  expect(result.lanes[0].outcomes.onTime).toBeGreaterThan(0);
  expect(result).toEqual(await run({ ...JSON.parse(header).scenario, fileDefaults: false }, { files }));
  expect(await run(fileOf(`\uFEFF${FIXED}`))).toEqual(result);
});

test('files come back byte for byte, under their names', async () => {
  const contents = { 'a\nb.pcap': Uint8Array.of(10, 0, 255, 13, 10), 'süd/c.gz': Uint8Array.of(31, 139) };
  const files = Object.entries(contents).map(([name, bytes]) => new File([bytes], name));
  const shared = { scenario: { kind: 'substation' }, hidden: ['device'], playheadS: 1 };
  const back = await readSavedRun(writeSavedRun('x', { run: shared, files }));
  expect(back.run).toMatchObject(shared);
  const read = back.files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]);
  expect(Object.fromEntries(await Promise.all(read))).toEqual(contents);
});

test.each([
  ['cut off in a file', FIXED.slice(0, -5), /^lecture.sigscope: the saved run is cut off: it has/],
  ['cut off in its scenario', FIXED.slice(0, 40), /cut off within its scenario/],
  ['too long', `${FIXED}\n`, /damaged: it has/],
  ['newer', FIXED.replace('"version":1', '"version":2,"more":0'), /reads version 1, not 2/],
  ['not JSON', FIXED.replace('{', '['), /second line is not JSON/],
  ['sent as text', FIXED.replaceAll('\n', '\r\n'), /line ends have been changed/],
])('a saved run that is %s is refused', async (_, text, cause) => {
  await expect(run(fileOf(text))).rejects.toThrow(cause);
});
