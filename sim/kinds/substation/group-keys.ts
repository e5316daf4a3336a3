// The station's key server, for the lanes that write the IEC 62351-6 extension. All streams change their keys
// together: when a lifetime ends, and at a `miss-key`, which stands for a change that some subscribers did not hear of.
import { bisector } from 'd3-array';
import type { SecuredFrames, Stream } from '../../auth/protocol.ts';
import { KeyError } from '../../base/input-error.ts';
import { duration, noteOn } from '../../base/wording.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { securedFrame } from '../../formats/iec61850/security-extension.ts';
import { lanesOf, type Substation } from './params.ts';
import type { StreamSource } from './source.ts';
import type { Wiring } from './wiring.ts';

/** A key whose lifetime starts at `at`, and the devices that lack it. */
interface KeyChange {
  at: Ns;
  key: number;
  missedBy: number[];
}

const byTime = bisector(({ at }: KeyChange) => at);

const extensionLanes = (scenario: Substation) =>
  lanesOf(scenario).filter(({ scheme }) => scheme.capabilities.iec62351);

/** For each stream, the size of the longest extension that any lane gives it. */
export function extensionSizes(scenario: Substation, streams: Stream[]): number[] {
  const lanes = extensionLanes(scenario);
  return streams.map((stream) =>
    stream.securedFrames
      ? Math.max(0, ...lanes.map(({ scheme, params }) => scheme.traits(params, stream).authenticatorBytes))
      : 0,
  );
}

function keyChanges({ interventions, keyLifetimeS }: Substation, { hosts, routes }: Wiring): KeyChange[] {
  const subscribers = [...new Set(routes.flatMap(({ receivers }) => receivers))];
  const misses = interventions.flatMap(({ kind, atS, bay }, i) => {
    if (kind !== 'miss-key') return [];
    const missedBy = bay
      ? subscribers.filter((node) => hosts[node]!.bay === bay - 1)
      : subscribers.slice(0, 1);
    if (missedBy.length === 0)
      throw new KeyError(['interventions', i, 'bay'], `there is no subscriber in bay ${bay!}`);
    return { at: fromS(atS), missedBy };
  });
  const changes: KeyChange[] = [{ at: 0, key: 0, missedBy: [] }];
  for (const miss of misses.sort((a, b) => a.at - b.at)) {
    const last = changes.at(-1)!;
    changes.push({ ...miss, key: last.key + Math.ceil((miss.at - last.at) / fromS(keyLifetimeS)) });
  }
  return changes;
}

/** Gives each stream's frames and keys. A routed stream has no room for the extension. */
export function keyServer(scenario: Substation, wiring: Wiring, sources: StreamSource[]) {
  const changes = keyChanges(scenario, wiring);
  const lifetime = fromS(scenario.keyLifetimeS);
  function keyAt(now: Ns) {
    const { at, key } = changes[byTime.right(changes, now) - 1]!;
    const expired = Math.floor((now - at) / lifetime);
    return { key: key + expired, from: at + expired * lifetime, until: at + (expired + 1) * lifetime };
  }
  const secured = sources.map(({ addressing }, stream): SecuredFrames | undefined => {
    if (addressing.ip) return undefined;
    const { receivers } = wiring.routes[stream]!;
    return {
      covered: (payload, extension) => securedFrame(addressing, payload, extension).covered,
      keyAt,
      isMissed: (key, receiver) =>
        changes.some((change) => change.key === key && change.missedBy.includes(receivers[receiver]!)),
      pullNs: fromMs(scenario.keyPullMs),
    };
  });

  const names = [...new Set(changes.flatMap(({ missedBy }) => missedBy))].map(
    (node) => wiring.hosts[node]!.name,
  );
  const isInUse = extensionLanes(scenario).length > 0 && secured.some(Boolean);
  const notes = noteOn(names, (list) =>
    isInUse
      ? `A new key does not reach ${list}. Pulling it from the key server is assumed to take ${duration(1000 * scenario.keyPullMs)} (keyPullMs), and frames under it are dropped until then.`
      : 'miss-key has no effect, because no lane writes the IEC 62351-6 extension.',
  );
  return { secured, isInUse, notes };
}
