// The essential bits of a GOOSE PDU: the low bits of stNum and of sqNum, then its discrete state in order.
import { packBits, readUint } from '../../auth/bytes.ts';
import { decodeGoose, encodeGoose, readStatus, withStatus, type Goose } from '../../formats/goose.ts';
import { noteOn } from '../../formats/phrases.ts';
import { MOST_ESSENTIAL_BITS } from './params.ts';
import { fitted, lowBits, type Payloads } from './payload.ts';

/** Each of the two counters gets a quarter of the bits, up to a byte. */
const counterBits = (bits: number) => Math.min(8, bits >> 2);

const stateBitsIn = (bits: number): number => bits - 2 * counterBits(bits);

/** How many bits of discrete state each stream has. */
type States = { id: string; bits: number }[];

/** Enough essential bits for the counters and for all of any stream's state. */
export const gooseBitsFor = (states: States): number =>
  Math.min(MOST_ESSENTIAL_BITS, 16 + 8 * Math.ceil(Math.max(16, ...states.map(({ bits }) => bits)) / 8));

export const uncoveredNotes = (states: States, gooseBits: number): string[] =>
  noteOn(
    states.filter(({ bits }) => bits > stateBitsIn(gooseBits)).map(({ id, bits }) => `the ${bits} of ${id}`),
    (list) => `The essential bits hold ${stateBitsIn(gooseBits)} state bits, which is less than ${list}.`,
  );

/** The first state bit stands for the trip. */
export const withTripAt = (allData: Uint8Array, value: 0 | 1): Uint8Array =>
  readStatus(allData).length > 0 ? withStatus(allData, 0, value) : allData;

/** A data set with no discrete state has no trip to set or flip, so only its counter can change. */
function withTrip(goose: Goose, value: (trip: number) => 0 | 1): Goose | undefined {
  const [trip] = readStatus(goose.allData);
  return trip === undefined ? undefined : { ...goose, allData: withStatus(goose.allData, 0, value(trip)) };
}

const HIGH_BIT = 1 << 20;
const flipLowest = (value: number) => (value ^ 1) >>> 0;

export const goosePayloads = (bits: number): Payloads => ({
  essential: {
    bits,
    of(pdu) {
      const { stNum, sqNum, allData } = decodeGoose(pdu);
      const width = counterBits(bits);
      return packBits(
        fitted([...lowBits(stNum, width), ...lowBits(sqNum, width), ...readStatus(allData)], bits),
      );
    },
  },
  trips: (pdu) => readStatus(decodeGoose(pdu).allData)[0] === 1,
  // The counters must rise and the time of the last change not fall. Only a later time may restart stNum at 1.
  follows([lastSt = -1, lastSq = 0, lastTime = 0] = [], pdu) {
    const { stNum, sqNum, t } = decodeGoose(pdu);
    const time = readUint(t, 0, 6);
    const rises = stNum > lastSt || (stNum === lastSt && sqNum > lastSq);
    if (!rises && !(stNum === 1 && time > lastTime)) return 'replay';
    return time < lastTime ? 'stale' : [stNum, sqNum, time];
  },
  next(pdu) {
    const goose = decodeGoose(pdu);
    return encodeGoose({ ...goose, sqNum: (goose.sqNum + 1) >>> 0 });
  },
  forge(pdu, ahead) {
    const goose = decodeGoose(pdu);
    return encodeGoose({
      ...(withTrip(goose, () => 1) ?? goose),
      stNum: (goose.stNum + ahead) >>> 0,
      sqNum: 0,
    });
  },
  tamper(pdu, field) {
    const goose = decodeGoose(pdu);
    if (field === 'confRev' || field === 'uncovered')
      return encodeGoose({ ...goose, confRev: flipLowest(goose.confRev) });
    if (field === 'high-counter') return encodeGoose({ ...goose, stNum: (goose.stNum ^ HIGH_BIT) >>> 0 });
    const flipped = field === 'state' ? withTrip(goose, (trip) => (trip ? 0 : 1)) : undefined;
    return encodeGoose(flipped ?? { ...goose, stNum: flipLowest(goose.stNum) });
  },
});
