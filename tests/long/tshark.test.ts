// Wireshark's dissectors as the outside judge of the frames that a run writes.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { workspace } from '../cli/command.ts';

const { path, json } = workspace();

function dissect(file, ...fields) {
  const args = ['-r', path(file), '-T', 'fields', ...fields.flatMap((field) => ['-e', field])];
  const text = execFileSync('tshark', args, {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split('\t'));
}

const BOTH = [
  'durationS=0.02',
  'bays=2',
  'faultsPerS=500',
  'mergingUnits=1',
  'interventions=[{atS: 0.01, kind: forge}]',
].flatMap((change) => ['--set', change]);

test.each(
  [0, 1, 2].map((third) =>
    SCHEMES.filter((_, i) => i % 3 === third)
      .map(({ id }) => id)
      .join(),
  ),
)('every frame of %s is clean GOOSE or SV when nothing is fragmented', (ids) => {
  const whole = ['--set', 'mtuBytes=65535', '--set', 'drainS=30'];
  const { lanes } = json('run', 'substation', ...BOTH, ...whole, '--schemes', ids, '--pcap', 'whole.pcap');
  const frames = dissect(
    'whole.pcap',
    '_ws.malformed',
    '_ws.expert.severity',
    'goose.gocbRef',
    'sv.svID',
    'vlan.id',
  );
  expect(frames.filter(([malformed, expert, goose, sv]) => malformed || expert || !(goose || sv))).toEqual(
    [],
  );
  expect(frames.some(([, , goose]) => goose && !goose.startsWith('Auth'))).toBe(true);
  const messages = frames.filter(([, , goose]) => !goose.startsWith('Auth'));
  expect(lanes.map((_, i) => messages.filter((frame) => Number(frame[4]) === i + 1).length)).toEqual(
    lanes.map(({ sent }) => sent + 1),
  );
});

test('fragments stay within the MTU, and several schemes share a file in time order', () => {
  const { lanes } = json('run', 'substation', ...BOTH, '--schemes', 'none,lomos', '--pcap', 'both.pcap');
  const frames = dissect('both.pcap', 'vlan.id', 'frame.len', 'frame.time_delta', '_ws.malformed');
  expect(frames.filter(([vlan]) => vlan === '1')).toHaveLength(lanes[0].sent + 1);
  expect(Math.max(...frames.map(([, length]) => Number(length)))).toBe(1518);
  expect(frames.filter(([, , delta, malformed]) => Number(delta) < 0 || malformed)).toEqual([]);
});
