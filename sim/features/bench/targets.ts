// The ratios that the core and the simulator are tuned for. They are shown, and no test asserts them.
import type { Timing } from './result.ts';

/** Each row has the core's case, the other library's case and name, and the speed ratio that the core aims for. */
const TARGETS = [
  ['rsa2048.private', 'rsa2048.private', 'bigint', 2.2],
  ['rsa2048.private', 'rsa2048.private', 'gmp-wasm', null],
  ['rsa2048.private', 'rsa2048.private', 'webcrypto', 0.9],
  ['sha256.64', 'sha256.64', 'hash-wasm', 3.8],
  ['sha256.64', 'sha256.64', 'noble', null],
  ['ra2048.e2e', 'p256.e2e', 'webcrypto', 2.3],
  ['ra2048e3.e2e', 'p256.e2e', 'webcrypto', 4.5],
  ['lomos32.e2e', 'p256.e2e', 'webcrypto', 5],
  ['p256.sign', 'p256.sign', 'webcrypto', 1],
  ['p256.verify', 'p256.verify', 'noble', 3],
  ['p256.verify', 'p256.verify', 'webcrypto', 1],
  ['gpu.host', 'gpu.host', 'check-each', null],
  ['v2v-line.run', 'v2v-line.run', 'ns-3', 100],
  ['lanes.short', 'lanes.short', 'one thread', null],
  ['lanes.long', 'lanes.long', 'one thread', 1.7],
] as const;

/** The budget per leaf for the LoMoS paper's 4000 messages a second, of 26 leaves each, on a quarter of a core. */
const LEAF_BUDGET_US = 1e6 / 4 / (4000 * 26);

/** With this much of the host's time for each token, one core keeps up with twice the fastest published GPU. */
const HOST_BUDGET_US = 6;

/** A delivery among 2000 vehicles may cost this many times as much as one among 100, at the same density. */
const MOST_GROWTH = 1.3;

/** The processor time for each simulated second of 600 vehicles on LTE-V2X. */
const SIDELINK_BUDGET_S = 2;

export interface Ratio {
  id: string;
  against: string;
  /** The peer's best time over the core's. */
  speed: number;
  target: number | null;
}

export function ratiosOf(cases: Timing[]): Ratio[] {
  const bestUs = (id: string, impl: string) =>
    cases.find((one) => one.id === id && one.impl === impl)?.bestUs;
  const ratio = (id: string, against: string, peerUs: number | undefined, target: number | null): Ratio[] => {
    const ownUs = bestUs(id, 'sigscope');
    return ownUs && peerUs ? [{ id, against, speed: peerUs / ownUs, target }] : [];
  };
  return [
    ...TARGETS.flatMap(([id, peerId, peer, target]) =>
      ratio(id, peerId === id ? peer : 'native ECDSA', bestUs(peerId, peer), target),
    ),
    ...cases.flatMap(({ id, impl, bestUs: peerUs }) =>
      impl === 'peer' ? ratio(id, impl, peerUs, null) : [],
    ),
    ...ratio(
      'highway2000.delivery',
      '100 vehicles',
      bestUs('highway100.delivery', 'sigscope'),
      1 / MOST_GROWTH,
    ),
    ...ratio('cv2x600.second', `${SIDELINK_BUDGET_S} s`, 1e6 * SIDELINK_BUDGET_S, 1),
    ...ratio('lomos.setup', '¼ core, 4,000/s', LEAF_BUDGET_US, 1),
    ...ratio('gpu.host', `${HOST_BUDGET_US} µs`, HOST_BUDGET_US, 1),
  ];
}

export const meets = ({ speed, target }: Ratio): boolean => target === null || speed >= target;

/** Rounded down, so that a missed target never reads as met. */
export const speedText = (speed: number): string => `${Math.floor(100 * speed + 1e-9) / 100}×`;

/** A prediction counts as close if it is within this fraction of the measured time. */
const TOLERANCE = 0.25;

/** The share by which the prediction is above the best time. */
export const errorOf = ({ predictedUs, bestUs }: Timing): number | undefined =>
  predictedUs === undefined ? undefined : predictedUs / bestUs - 1;

export const isClose = (one: Timing): boolean => Math.abs(errorOf(one) ?? 0) <= TOLERANCE;

export function predictionSentence(cases: Timing[]): string | undefined {
  const predicted = cases.filter(({ predictedUs }) => predictedUs !== undefined);
  if (predicted.length === 0) return undefined;
  const close = predicted.filter(isClose).length;
  return `Calibrated primitives predict ${close} of ${predicted.length} signing and verifying times within ${100 * TOLERANCE}%.`;
}

export function signedPercent(share: number): string {
  const size = Math.round(Math.abs(100 * share));
  return `${size === 0 ? '' : share < 0 ? '−' : '+'}${size}%`;
}
