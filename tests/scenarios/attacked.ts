// Small scenarios in which nothing goes wrong until an adversary comes.
import { schemeById } from '../../sim/auth/registry.ts';

/** With the shortest modulus, where there is a choice. */
export function smallLane(id) {
  const small = { modulusBits: 512 };
  return { id, ...(schemeById(id).params.safeParse(small).success && small) };
}

const substation = { kind: 'substation', faultsPerS: 0, drainS: 2 };

export const QUIET = {
  GOOSE: { ...substation, bays: 3, durationS: 0.2, heartbeatMs: 40, deadlineMs: 10 },
  SV: { ...substation, bays: 1, durationS: 0.014, goose: false, mergingUnits: 1 },
  vehicular: {
    kind: 'vehicular',
    road: 'convoy',
    vehicles: 4,
    lengthM: 90,
    brakesPerS: 0,
    certificateEvery: 0,
    // Few and quick, so that the channel carries even signatures of many frames.
    beaconsPerS: 5,
    standard: '802.11a',
    rateMbps: 54,
    warmupS: 0,
    durationS: 1,
  },
  adhoc: {
    kind: 'adhoc',
    layout: 'line',
    hops: 3,
    warmupS: 1,
    durationS: 2,
    device: 'beagleboard-x15',
    payloadBytes: 16,
    rateMbps: 11,
    // So that each of several attacks meets the scheme, and not a flow that the first has stopped.
    stopOnBadSignature: false,
  },
};

const WHEN = {
  GOOSE: { atS: 0.09, bay: 1 },
  SV: { atS: 0.012 },
  vehicular: { atS: 0.45, node: 0 },
  adhoc: { atS: 1.5 },
};
const FLOODS = { GOOSE: {}, vehicular: { perS: 600 }, adhoc: { perS: 600, forMs: 500 } };

/** Each attack is a kind or an intervention's keys. */
export const withAttacks = (traffic, ...attacks) => ({
  ...QUIET[traffic],
  interventions: attacks.map((attack) => ({
    ...WHEN[traffic],
    ...(attack === 'flood' && FLOODS[traffic]),
    ...(typeof attack === 'string' ? { kind: attack } : attack),
  })),
});
