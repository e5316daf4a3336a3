// The result of a run. Users' programs read these keys, so keys may be added but never changed.
import type { Certificate } from '../auth/certificates/certificate.ts';
import type { HardwareDescription } from '../auth/devices/hardware.ts';
import type { Quote } from '../auth/devices/price-list.ts';
import type { Caution } from '../auth/traits.ts';
import type { Outcome, Phase } from '../engine/delivery.ts';
import type { LatencySummary } from '../engine/histogram.ts';
import type { Cause } from '../engine/tally.ts';
import type { AttackOutcome } from './adversary/attack-log.ts';
import type { Scenario } from './common-params.ts';
import type { Disqualification, Forger } from './eligibility.ts';
import type { ReserveRates } from './reserve-watch.ts';

export interface Verdict {
  headline: string;
  detail: string;
  /** The share of a lane's deliveries that may miss before it is said to fail. */
  tolerance: number;
  /** The label of the quickest lane on average among those that may win; null if none may. */
  winner: string | null;
  /** Whether the winner would change within the error of the estimated prices. Older results do not say. */
  close?: boolean;
}

export interface StreamResult {
  id: string;
  /** How many bits of each message are authenticated. */
  coveredBits: number | 'all';
  sent: number;
  expected: number;
  outcomes: Record<Outcome, number>;
  /** The worst latency among verified deliveries; null if there were none. */
  worstUs: number | null;
  /** The deadline less the worst latency. */
  marginUs: number | null;
}

export interface LaneSample {
  timeS: number;
  /** The latencies of the deliveries verified during the step that ends here; null if there were none. */
  p50Us: number | null;
  p99Us: number | null;
  /** The emptiest sender's share of its reserve; null if the scheme keeps none. */
  reserve: number | null;
  /** The keys that the scenario's kind adds. */
  [ownKey: string]: number | null;
}

export interface LaneResult {
  scheme: string;
  label: string;
  securityBits: number;
  /** Set if the scheme is broken, or its parameters are weak. */
  caution: Caution | null;
  /** Set if receivers hold keys with which they can deceive another receiver. */
  forgeableBy: Forger | null;
  /** Null if the scheme has no public keys. `checkUs` is the time of one check on the slowest device. */
  certificate?: (Pick<Certificate, 'issuer' | 'form' | 'postQuantum' | 'bytes'> & { checkUs: number }) | null;
  /** When a reserve first empties, in this run or at its rates after it. Null if every reserve keeps up. */
  runsDryAtS: number | null;
  reserve: ReserveRates;
  /** Why the lane cannot win; null if it may. */
  cannotWin: Disqualification | null;
  /** Whether the scheme is the user's own, declared or plugged in. */
  userSupplied: boolean;
  digest: string;
  sent: number;
  expected: number;
  outcomes: Record<Outcome, number>;
  /** Why deliveries were not on time, the commonest first. */
  causes: Cause[];
  /** The deliveries that the adversary altered or withheld. They have outcomes, but the verdict on the deadline leaves them out. */
  altered: { deliveries: number; onTime: number };
  /**
   * The causes that the verdict uses. Altered deliveries are left out, and a message that was past its
   * deadline when it left its sender is attributed to `wait` or `sign`, whatever happened to it afterwards.
   */
  rootCauses: Cause[];
  /** The genuine deliveries that missed and whose message took the long form. */
  longFormMisses: number;
  /** The share of expected deliveries that were verified, on time or late; null if none was expected. */
  deliveryRatio: number | null;
  goodputMbps: number;
  latencyUs: LatencySummary;
  /** Means over verified deliveries; null if there were none. */
  phasesUs: Record<Phase, number | null>;
  dominantPhase: Phase | null;
  /** The fewest bits that are authenticated in any stream. */
  coveredBits: number | 'all';
  /** The share of messages for which only the code was signed online. Null if the scheme has one form. */
  shortFormRatio: number | null;
  /** This and the next four are null if no message was sent. */
  payloadBytesPerMessage: number | null;
  authBytesPerMessage: number | null;
  /** Roots, keys and certificates, spread over the messages sent. */
  controlBytesPerMessage: number | null;
  /** All of the above, with the headers and gaps of every frame. */
  wireBytesPerMessage: number | null;
  framesPerMessage: number | null;
  forged: { sent: number; accepted: number };
  tampered: { sent: number; accepted: number };
  /** The outcome of each attack that has started. */
  attacks: AttackOutcome[];
  relays: number[];
  /** Counts of what senders and receivers reported, such as `reserve-dry` and `gap`. */
  notices: Record<string, number>;
  streams: StreamResult[];
  /** What each operation cost, and where that figure comes from. */
  prices: (Quote & { device: string })[];
  /** The cores and engines of each device. Results of version 1 may lack this. */
  processors?: HardwareDescription[];
  series: LaneSample[];
  /** The keys that the scenario's kind adds. */
  [ownKey: string]: unknown;
}

export interface Result {
  version: 1;
  scenario: Scenario;
  digest: string;
  /** Null when the cryptography is modelled. */
  wireDigest: string | null;
  verdict: Verdict;
  /** The assumptions that the run makes, and its warnings about the input. */
  notes: string[];
  lanes: LaneResult[];
}
