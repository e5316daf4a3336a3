// The station as every lane sees it: its devices, its links and its streams.
import type { SecuredFrames, Stream } from '../../auth/protocol.ts';
import type { Ns } from '../../engine/time.ts';
import type { LanModel } from '../../net/link.ts';
import { instant, type TraceEvent } from '../../run/trace-events.ts';
import type { StationLink } from './cabling.ts';
import type { Substation } from './params.ts';
import type { ReplayedPart } from './replay.ts';
import type { StreamSource } from './source.ts';
import { coverageOf } from './stream-coverage.ts';
import type { Device, StreamRoute } from './wiring.ts';

export interface StationScene {
  kind: 'substation';
  bays: number;
  devices: Device[];
  redundancy: Substation['redundancy'];
  links: StationLink[];
  /** By stream. */
  routes: StreamRoute[];
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
  /** Whether the traffic comes from a file. */
  imported: boolean;
  /** Whether it is replayed, and so has no random faults. */
  recorded: boolean;
  /** The part that is replayed, if it is. */
  part?: ReplayedPart;
  /** The bays in which a fault changes what is sent. */
  trippable: number[];
  /** Whether any stream's deadline is a transfer-time class. */
  hasClasses: boolean;
  /** Whether any lane has group keys that roll over. */
  hasGroupKeys: boolean;
}

export interface Station {
  scenario: Substation;
  scene: StationScene;
  sources: StreamSource[];
  streams: Stream[];
  lan: LanModel;
}

export const bayEvent = (flag: 'fault' | 'breaker-open', bay: number, on: boolean, now: Ns): TraceEvent => ({
  type: 'flag',
  ...instant(now),
  flag,
  place: bay,
  on,
});

export const streamsOf = (
  { startUtc }: Substation,
  routes: StreamRoute[],
  sources: StreamSource[],
  secured: (SecuredFrames | undefined)[],
) =>
  sources.map((source, i): Stream => {
    const { name, maxPduBytes, payloads } = source;
    const { sender, receivers, isAssumed } = routes[i]!;
    const coverage = { essential: payloads.essential, ...coverageOf(source, Date.parse(startUtc)) };
    return {
      name,
      maxPayloadBytes: maxPduBytes,
      ...coverage,
      sender,
      receivers,
      hasAssumedReceivers: isAssumed,
      securedFrames: secured[i],
    };
  });
