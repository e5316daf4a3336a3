// Wireshark's dissectors as the outside judge of the frames that a run writes, and of how captures are read.
import { execFileSync } from 'node:child_process';
import { group, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { workspace } from '../cli/command.ts';
import { apdu, element, goosePdu, join, pcap, svPdu } from '../formats/builders.ts';
import {
  apduWith,
  ERSPAN,
  filled,
  fragments,
  framed,
  hsr,
  ipv4,
  ipv6,
  keyAndMac,
  overIp,
  prp,
  routed,
  session,
  udp,
} from '../formats/carrier-builders.ts';

const { path, write, json } = workspace();

// Wireshark takes any UDP payload of 148 bytes that starts with 01 for WireGuard, as one of R-GOOSE may.
const OPTIONS = [
  ...['--enable-protocol', 'prp', '--disable-protocol', 'wg'],
  ...['-o', 'ip.check_checksum:TRUE', '-o', 'udp.check_checksum:TRUE'],
];

function dissect(file, ...fields) {
  const args = [...OPTIONS, '-r', path(file), '-T', 'fields', ...fields.flatMap((field) => ['-e', field])];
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
    SCHEMES.filter(({ isSlow }, i) => !isSlow && i % 3 === third)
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

test('frames with the IEC 62351-6 extension are clean at every tag length, and have all their samples', () => {
  const tags = { 'hmac-group': [80, 128, 256], gmac: [64, 128] };
  const schemes = Object.entries(tags).flatMap(([id, all]) => all.map((tagBits) => ({ id, tagBits })));
  const changes = [`schemes=${JSON.stringify(schemes)}`, 'samplesPerS=14400', 'keyLifetimeS=0.01'];
  json('run', 'substation', ...BOTH, ...changes.flatMap((one) => ['--set', one]), '--pcap', 'secured.pcap');
  const fields = ['_ws.malformed', '_ws.expert.severity', 'goose.reserve1', 'sv.reserve1', 'sv.noASDU'];
  const kinds = new Set(dissect('secured.pcap', ...fields).map((row) => row.join()));
  const reserved1 = (bytes) => `0x${bytes.toString(16).padStart(4, '0')}`;
  expect(kinds).toEqual(
    new Set(
      [35, 41, 57, 51, 59].flatMap((bytes) => [`,,${reserved1(bytes)},,`, `,,,${reserved1(bytes + 14)},6`]),
    ),
  );
});

test('fragments stay within the MTU, and several schemes share a file in time order', () => {
  const { lanes } = json('run', 'substation', ...BOTH, '--schemes', 'none,lomos', '--pcap', 'both.pcap');
  const frames = dissect('both.pcap', 'vlan.id', 'frame.len', 'frame.time_delta', '_ws.malformed');
  expect(frames.filter(([vlan]) => vlan === '1')).toHaveLength(lanes[0].sent + 1);
  expect(Math.max(...frames.map(([, length]) => Number(length)))).toBe(1518);
  expect(frames.filter(([, , delta, malformed]) => Number(delta) < 0 || malformed)).toEqual([]);
});

test.each([
  ['prp', 'prp.trailer.prp_sequence_nr', 'prp.trailer.prp_lan', 'prp.trailer.prp_size', ['10', '11']],
  ['hsr', 'hsr.sequence_nr', 'hsr.laneid', 'hsr.lsdu_size', ['0', '1']],
])('with %s every frame is clean, and has a twin with its number', (redundancy, number, lan, size, lans) => {
  const schemes = ['--schemes', 'none,hmac-group,gmac,ecdsa', '--set', `redundancy=${redundancy}`];
  const { lanes } = json('run', 'process-bus', '--set', 'durationS=0.02', ...schemes, '--pcap', 'twins.pcap');
  const fields = ['vlan.id', 'eth.src', number, lan, size, 'frame.len', 'goose.gocbRef', 'sv.svID'];
  const frames = dissect('twins.pcap', ...fields, '_ws.malformed', '_ws.expert.severity');
  const isClean = ([, , , , stated, length, goose, sv, malformed, expert]) =>
    Number(stated) === length - 18 && (goose || sv) && !malformed && !expert;
  expect(frames.filter((frame) => !isClean(frame))).toEqual([]);
  const twins = [...group(frames, (frame) => frame.slice(0, 3).join()).values()];
  expect(twins.map((pair) => pair.map((frame) => frame[3]))).toEqual(
    Array(sum(lanes, ({ sent }) => sent)).fill(lans),
  );
});

const writeCapture = (name, frames) => write(name, pcap(frames.map((frame, i) => ({ frame, ns: i * 12e6 }))));
const heartbeats = (gocbRef, count) =>
  Array.from({ length: count }, (_, sqNum) => goosePdu({ gocbRef, sqNum }));
const samples = (svId, count, first = 0) =>
  Array.from({ length: count }, (_, i) => svPdu({ svId, smpCnt: first + i }));

/** The frames in which each key occurs. A frame with several PDUs has several values in a field. */
function framesBy(rows, keysOf) {
  const counts = {};
  for (const row of rows)
    for (const key of new Set(keysOf(row))) if (key) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}
const framesByName = ({ streams }) =>
  Object.fromEntries(streams.map(({ id, name = id, frames }) => [name, frames]));

// Wireshark 4.0 reads neither R-SV nor version 1 of the session protocol, so it cannot judge those.
test('inspect finds the streams and frames that tshark does in routed, mirrored and secured traffic', () => {
  const extension = element(0xa0, keyAndMac(16));
  const frames = [
    ...heartbeats('Routed', 3).map((pdu) =>
      routed([pdu], { iv: filled(12), trailer: element(0x85, filled(16)) }),
    ),
    ...heartbeats('Routed6', 4).map((pdu) => framed(ipv6(17, udp(session([pdu]))))),
    ...heartbeats('First', 2).map((pdu, sqNum) => routed([pdu, goosePdu({ gocbRef: 'Second', sqNum })])),
    ...[ipv4, ipv6].flatMap((ip, i) =>
      heartbeats(`Fragmented${i}`, 2).flatMap((pdu, id) =>
        fragments(ip, 17, udp(session([pdu])), id).map((typed) => framed(typed)),
      ),
    ),
    ...Object.entries(ERSPAN).flatMap(([type, wrap], i) =>
      [...heartbeats(`GOOSE in ${type}`, i + 1), ...samples(`SV in ${type}`, i + 2)].map((pdu) =>
        overIp(wrap(framed(apdu(pdu), { vlan: 5 }))),
      ),
    ),
    ...heartbeats('Secured', 5).map((pdu) =>
      framed(join(apduWith(pdu, { reserved1: extension.length }), extension)),
    ),
    ...samples('Wide', 6, 65_533).map((pdu) => framed(apdu(pdu))),
  ];
  const rows = dissect(writeCapture('carried.pcap', frames), 'goose.gocbRef', 'sv.svID');
  const expected = framesBy(rows, (ids) => ids.flatMap((id) => id.split(',')));
  expect(Object.keys(expected)).toHaveLength(16);
  const found = json('inspect', 'carried.pcap');
  expect([found.frames, framesByName(found)]).toEqual([rows.length, expected]);
});

test('inspect counts a message for each sequence number that tshark finds in PRP and HSR', () => {
  const frames = [prp, hsr].flatMap((copy) =>
    [(frame) => frame, (frame) => overIp(ERSPAN.II(frame))].flatMap((wrap, mirrored) =>
      heartbeats(`${copy.name}${mirrored}`, 3 + mirrored).flatMap((pdu, sequence) =>
        [0, 1].map((lan) => wrap(copy(apdu(pdu), sequence, lan, { vlan: 10 + lan }))),
      ),
    ),
  );
  const rows = dissect(
    writeCapture('redundant.pcap', frames),
    'goose.gocbRef',
    'prp.trailer.prp_sequence_nr',
    'hsr.sequence_nr',
  );
  const distinct = [...new Set(rows.map((row) => row.join()))].map((row) => row.split(','));
  const found = json('inspect', 'redundant.pcap');
  expect(framesByName(found)).toEqual(framesBy(rows, ([id]) => [id]));
  expect(Object.fromEntries(found.replay.map(({ id, messages }) => [id, messages]))).toEqual(
    framesBy(distinct, ([id]) => [id]),
  );
});

test('inspect separates streams that share an id as tshark’s addresses do', () => {
  const frames = [
    [1, 1, 10],
    [2, 1, 10],
    [2, 2, 10],
    [2, 2, 20],
  ].flatMap(([appId, host, vlan], i) =>
    samples('MU', i + 2).map((pdu) => framed(apduWith(pdu, { appId }), { host, vlan })),
  );
  const rows = dissect(writeCapture('shared.pcap', frames), 'sv.svID', 'sv.appid', 'eth.src', 'vlan.id');
  expect(framesByName(json('inspect', 'shared.pcap'))).toEqual(
    framesBy(rows, ([id, appId, source, vlan]) => [`${id} (APPID ${appId} from ${source} VLAN ${vlan})`]),
  );
});

test('a replay writes clean R-GOOSE with good checksums, and keeps the simulation flag', () => {
  const simulated = (gocbRef) => goosePdu({ gocbRef, simulation: true });
  writeCapture('flagged.pcap', [
    routed([simulated('A')], { simulation: 1 }),
    framed(ipv6(17, udp(session([goosePdu({ gocbRef: 'B' })])))),
    framed(apduWith(simulated('C'), { reserved1: 0x8000 })),
  ]);
  json('run', 'flagged.pcap', '--schemes', 'hmac', '--pcap', 'replayed.pcap');
  const fields = ['rgoose.simulation', 'goose.reserve1.s_bit', 'ip.checksum.status', 'udp.checksum.status'];
  const rows = dissect('replayed.pcap', 'goose.gocbRef', ...fields, '_ws.expert.severity');
  // Later versions of Wireshark print a flag as a word.
  expect(rows.map((row) => row.join().replace('True', '1'))).toEqual([
    'A,0x01,,1,1,',
    'B,0x00,,,1,',
    'C,,1,,,',
  ]);
});
