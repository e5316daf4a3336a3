// What ns-3.37 gives, as means over `seeds` runs. docs/internals/validation.md describes the cases and its settings.

export const NS3_SATURATION = [
  { senders: 1, payloadBytes: 1000, rateMbps: 11, seeds: 5, goodputMbps: 5.1934, failure: 0 },
  { senders: 2, payloadBytes: 1000, rateMbps: 11, seeds: 5, goodputMbps: 5.5322, failure: 0.06033 },
  { senders: 5, payloadBytes: 1000, rateMbps: 11, seeds: 5, goodputMbps: 5.582, failure: 0.1735 },
  { senders: 20, payloadBytes: 1000, rateMbps: 11, seeds: 5, goodputMbps: 5.0288, failure: 0.3913 },
  { senders: 10, payloadBytes: 300, rateMbps: 5.5, seeds: 5, goodputMbps: 1.983, failure: 0.2799 },
];

/** The first datagram's delay includes the search for a route, with hellos and without. */
export const NS3_CHAIN = [
  { hops: 1, p50Ms: 0.66167, firstMs: 0.66167, firstSilentMs: 10.906 },
  { hops: 2, p50Ms: 1.5363, firstMs: 11.43, firstSilentMs: 254.55 },
  { hops: 3, p50Ms: 2.411, firstMs: 257.12, firstSilentMs: 257.67 },
  { hops: 4, p50Ms: 3.2857, firstMs: 266.84, firstSilentMs: 666.98 },
  { hops: 5, p50Ms: 4.1603, firstMs: 672.36, firstSilentMs: 673.12 },
  { hops: 6, p50Ms: 5.035, firstMs: 678.82, firstSilentMs: 1239.8 },
  { hops: 7, p50Ms: 5.9097, firstMs: 1244.5, firstSilentMs: 1250.3 },
];

/** `ns3` is the share delivered, the share of busy time, and the mean and 95th percentile of delay in ms. */
export const NS3_BEACONS = [
  { vehicles: 20, payloadBytes: 200, rangeM: 300, seeds: 40, ns3: [0.982, 0.0341, 0.4305, 0.4588] },
  { vehicles: 20, payloadBytes: 1400, rangeM: 300, seeds: 40, ns3: [0.9085, 0.1819, 2.262, 3.664] },
  { vehicles: 100, payloadBytes: 200, rangeM: 300, seeds: 8, ns3: [0.9153, 0.1767, 0.4877, 0.8257] },
  { vehicles: 100, payloadBytes: 1400, rangeM: 300, seeds: 8, ns3: [0.5156, 0.7994, 5.209, 13.25] },
  { vehicles: 200, payloadBytes: 200, rangeM: 300, seeds: 4, ns3: [0.8129, 0.3434, 0.599, 1.253] },
  { vehicles: 200, payloadBytes: 1400, rangeM: 300, seeds: 4, ns3: [0.1404, 0.9623, 17.24, 51.41] },
  { vehicles: 60, payloadBytes: 700, rangeM: 200, seeds: 20, ns3: [0.8967, 0.208, 1.252, 2.106] },
] as const;

export const NS3_WAYPOINT = {
  dense: { delivery: 0.9013, underFiveRelays: 0.904, meanMs: 22.78, unicast: 70_700, broadcast: 26_100 },
  denseSilent: { delivery: 0.9821, underFiveRelays: 0.9048, meanMs: 11.83 },
  middling: { delivery: 0.9718, underFiveRelays: 0.6289, meanMs: 18.61, unicast: 25_300, broadcast: 11_500 },
  sparse: { delivery: 0.255, underFiveRelays: 0.5449, meanMs: 203 },
  sparseSteady: { meanMs: 146.4 },
};
