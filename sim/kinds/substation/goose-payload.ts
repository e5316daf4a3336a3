// The essential bits of a GOOSE PDU: the low bits of stNum and of sqNum, then its discrete state in order.
import type { Bytes } from '../../base/bytes.ts';
import { noteOn } from '../../base/wording.ts';
import {
  decodeGoose,
  encodeGoose,
  readStatus,
  secondsIn,
  withStatus,
  type Goose,
} from '../../formats/iec61850/goose.ts';
import { splitRestartTime, withRestartTime } from '../../formats/iec61850/restart-time.ts';
import { notAfter } from '../../run/adversary/freshness.ts';
import { showsTrip, withTripAt, withTripFlipped } from './goose-trip.ts';
import { hasLaneWith, MOST_ESSENTIAL_BITS, type Substation } from './params.ts';
import { ifReadable, lowBits, packTo, restartOf, type Payloads } from './payload.ts';

/** Each of the two counters gets a quarter of the bits, up to a byte. */
const counterBits = (bits: number) => Math.min(8, bits >> 2);

const stateBitsIn = (bits: number): number => bits - 2 * counterBits(bits);

/** How many bits of discrete state each stream has. */
type States = { id: string; bits: number }[];

/** Enough essential bits for the counters and for all of any stream's state. */
export const gooseBitsFor = (states: States): number =>
  Math.min(MOST_ESSENTIAL_BITS, 16 + 8 * Math.ceil(Math.max(16, ...states.map(({ bits }) => bits)) / 8));

export function uncoveredNotes(states: States, scenario: Substation): string[] {
  if (!hasLaneWith('essential', scenario)) return [];
  const held = stateBitsIn(scenario.gooseBits);
  return noteOn(
    states.filter(({ bits }) => bits > held).map(({ id, bits }) => `the ${bits} of ${id}`),
    (list) => `The essential bits hold ${held} state bits, which is less than ${list}.`,
  );
}

/** Flips the trip, or else the first bit of the state. Undefined for a data set with no discrete state. */
function withStateFlipped(allData: Uint8Array): Uint8Array | undefined {
  const [first] = readStatus(allData);
  if (first === undefined) return undefined;
  return withTripFlipped(allData) ?? withStatus(allData, 0, first ? 0 : 1);
}

const HIGH_BIT = 1 << 20;
const flipLowest = (value: number) => (value ^ 1) >>> 0;

/** Every subscriber reads the same array of bytes, so the last decoded message is cached. */
let latest: { message: Bytes; found?: { goose: Goose; status: number[] } } | undefined;

function read(message: Bytes) {
  if (latest?.message !== message) {
    const found = ifReadable(() => {
      const goose = decodeGoose(message);
      return { goose, status: readStatus(goose.allData) };
    });
    latest = { message, found };
  }
  return latest.found;
}

/** The message keeps its restart time. */
const edit = (message: Bytes, change: (goose: Goose) => Goose): Bytes =>
  withRestartTime(encodeGoose(change(decodeGoose(message))), splitRestartTime(message).restartTime);

/** How late the report of a change may arrive. IEC 62351-6 leaves this to the station. */
const CLOCK_TOLERANCE_S = 120;

/**
 * The restart time, stNum and sqNum must rise, in that order. `t` is compared with the clock only when stNum changes,
 * since heartbeats keep an old one. Relays' clocks are often wrong, so the subscriber remembers how little `t` has
 * lagged behind its own since the last restart, and measures from there.
 */
export const followsGoose: Payloads['follows'] = (last, message, arrivedAt) => {
  const goose = read(message)?.goose;
  if (!goose) return 'malformed';
  const { stNum, sqNum, t, timeAllowedToLiveMs } = goose;
  const restart = restartOf(message);
  const position = [...restart, stNum, sqNum];
  const lagS = arrivedAt / 1e9 - secondsIn(t);
  const refusal = last && notAfter(last, position);
  if (refusal) return refusal;
  if (!last || !notAfter(last, restart)) return [...position, lagS];
  const [, , lastStNum, , leastLagS] = last;
  // A subscriber that lost the first copies hears of the change from a repeat, which is rightly that much older.
  const allowedS = CLOCK_TOLERANCE_S + (sqNum * timeAllowedToLiveMs) / 1000;
  if (stNum !== lastStNum && lagS - leastLagS! > allowedS) return 'stale';
  return [...position, Math.min(leastLagS!, lagS)];
};

export const goosePayloads = (bits: number): Payloads => ({
  essential: {
    bits,
    of(message) {
      const found = read(message);
      if (!found) return packTo(bits, []);
      const { stNum, sqNum } = found.goose;
      const width = counterBits(bits);
      return packTo(bits, [...lowBits(stNum, width), ...lowBits(sqNum, width), ...found.status]);
    },
  },
  trips: (message) => showsTrip(decodeGoose(message).allData),
  follows: followsGoose,
  next: (message) => edit(message, (goose) => ({ ...goose, sqNum: (goose.sqNum + 1) >>> 0 })),
  forge: (message, ahead) =>
    edit(message, (goose) => ({
      ...goose,
      allData: withTripAt(goose.allData, 1),
      stNum: (goose.stNum + ahead) >>> 0,
      sqNum: 0,
    })),
  tamper: (message, field) =>
    edit(message, (goose) => {
      if (field === 'confRev') return { ...goose, confRev: flipLowest(goose.confRev) };
      if (field === 'uncovered')
        return { ...goose, timeAllowedToLiveMs: flipLowest(goose.timeAllowedToLiveMs) };
      if (field === 'high-counter') return { ...goose, stNum: (goose.stNum ^ HIGH_BIT) >>> 0 };
      const allData = field === 'state' ? withStateFlipped(goose.allData) : undefined;
      return allData ? { ...goose, allData } : { ...goose, stNum: flipLowest(goose.stNum) };
    }),
});
