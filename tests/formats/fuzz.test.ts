import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import { plainText } from '../../sim/base/plain-text.ts';
import { isCapture, readCapture } from '../../sim/formats/capture/capture.ts';
import { decodeGoose, encodeGoose, readStatus } from '../../sim/formats/iec61850/goose.ts';
import { decodeSv, encodeSv } from '../../sim/formats/iec61850/sampled-values.ts';
import { apdu, asdu, element, ethernet, goosePdu, hex, join, pcap, pcapng, sll2 } from './builders.ts';
import {
  ERSPAN,
  filled,
  fragments,
  hsr,
  ipv6,
  keyAndMac,
  overIp,
  prp,
  routed,
  session,
  udp,
} from './carrier-builders.ts';
import { cases } from '../cases.ts';

const RUNS = cases(3000);
const nested = goosePdu({
  goId: 'G',
  allData: element(0xa2, hex('830101 84020640'), element(0xa1, hex('850107'))),
});
const samples = encodeSv([asdu({ datSet: 'D', smpRate: 80 }), asdu({ smpCnt: 1 })]);
const frames = [nested, samples, nested].map((pdu) => ethernet(hex('8100 8001'), apdu(pdu)));
const ng = pcapng();

function readIfCapture(bytes) {
  if (!isCapture(bytes)) throw new InputError('byte 0: it is another kind of file');
  return readCapture(bytes);
}

/** Mostly overwrites, since a moved byte breaks the outermost length and hides everything inside it. */
function mutantsOf(original) {
  const edit = fc.record({
    at: fc.nat(original.length - 1),
    byte: fc.oneof(fc.nat(255), fc.constantFrom(0, 0x1f, 0x7f, 0x80, 0x81, 0x84, 0xff)),
    kind: fc.oneof({ arbitrary: fc.constant('set'), weight: 8 }, fc.constantFrom('insert', 'remove', 'cut')),
  });
  return fc.noBias(fc.array(edit, { minLength: 1, maxLength: 4 })).map((edits) => {
    const bytes = [...original];
    for (const { at, byte, kind } of edits) {
      if (kind === 'cut') bytes.splice(at);
      else bytes.splice(at, kind === 'insert' ? 0 : 1, ...(kind === 'remove' ? [] : [byte]));
    }
    return Uint8Array.from(bytes);
  });
}

function fuzz(original, read, check) {
  let accepted = 0;
  fc.assert(
    fc.property(mutantsOf(original), (bytes) => {
      let result;
      try {
        result = read(bytes);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^(byte \d+|frame \d+)/);
        return;
      }
      accepted++;
      check(result);
    }),
    { seed: 61850, numRuns: RUNS },
  );
  // Both paths must be well used for the run to show anything.
  expect(accepted).toBeGreaterThan(RUNS / 20);
  expect(accepted).toBeLessThan(RUNS - RUNS / 20);
}

test('a mutated GOOSE PDU is refused or can be written again', () => {
  fuzz(nested, decodeGoose, (goose) => expect(decodeGoose(encodeGoose(goose))).toEqual(goose));
});

test('a mutated SV PDU is refused or can be written again', () => {
  fuzz(samples, decodeSv, (asdus) => expect(decodeSv(encodeSv(asdus))).toEqual(asdus));
});

test.each([
  ['pcap', pcap(frames.map((frame, i) => ({ frame, ns: i * 20e6 })))],
  [
    'pcap of routed and mirrored frames',
    pcap(
      [
        routed([nested, nested], { iv: filled(12), trailer: hex('af0101 8502aabb') }),
        overIp(ERSPAN.III(prp(join(apdu(samples), element(0xa0, keyAndMac(8, 12))), 1, 0))),
        ...fragments(ipv6, 17, udp(session([samples], { version: 1 }))).map((typed) => hsr(typed, 2, 1)),
      ].map((frame, i) => ({ frame, ns: i * 20e6 })),
    ),
  ],
  [
    'pcapng',
    join(
      ng.section(),
      ng.interface({ resolution: 9, offsetS: 5 }),
      ng.interface({ linkType: 276 }),
      ...frames.map((frame, i) => ng.packet(0, BigInt(i * 20e6), frame)),
      ng.obsoletePacket(1, 7n, sll2(apdu(samples))),
      ng.simplePacket(frames[0]),
    ),
  ],
])('a mutated %s is refused or is ready to replay', (_, file) => {
  fuzz(file, readIfCapture, ({ streams, notes }) => {
    expect(streams.length + notes.length).toBeGreaterThan(0);
    for (const { kind, id, messages } of streams) {
      let previousNs = 0;
      for (const { atNs, pdu } of messages) {
        expect(Number.isSafeInteger(atNs) && atNs >= previousNs).toBe(true);
        previousNs = atNs;
        expect(plainText(kind === 'sv' ? decodeSv(pdu)[0].svId : decodeGoose(pdu).gocbRef)).toBe(id);
        if (kind === 'goose') readStatus(decodeGoose(pdu).allData);
      }
    }
  });
});
