// The designs of Twardokus, Bindel, Rahbari and McCarthy, "When Cryptography Needs a Hand" (NDSS 2024), and two in which
// the messages are post-quantum too. In the paper's, messages keep ECDSA and the certificate gains a second signature.
import { winnerAmong } from '../../run/eligibility.ts';
import type { Preset } from '../../run/kind.ts';
import type { LaneResult } from '../../run/result.ts';

const HYBRID = { id: 'ecdsa', certificateForm: 'hybrid' };

/** Each design, with the vehicles that the paper finds room for in the channel's airtime. */
const PUBLISHED = [
  { vehicles: 165, lane: { id: 'ecdsa', label: 'ECDSA' } },
  { vehicles: 101, lane: { ...HYBRID, label: 'Falcon hybrid', issuer: 'falcon' } },
  { vehicles: 53, lane: { ...HYBRID, label: 'ML-DSA hybrid', issuer: 'ml-dsa', certificateFragments: 2 } },
];

/** The published counts by the lanes' labels. */
export const NDSS_2024 = new Map(PUBLISHED.map(({ lane, vehicles }) => [lane.label, vehicles]));

export const PQ_V2V: Preset = {
  id: 'pq-v2v',
  name: 'Post-quantum V2V',
  summary:
    'Vehicles in range of each other sign with ECDSA under hybrid certificates, or with Falcon or ML-DSA.',
  featured: ['vehicles', 'rateMbps', 'pseudonymS'],
  scenario: {
    kind: 'vehicular',
    vehicles: 30,
    lengthM: 290,
    durationS: 2,
    brakesPerS: 0,
    rateMbps: 3,
    mtuBytes: 2304,
    // With these, a signed message has the paper's 168 bytes, and an ECDSA certificate its 162.
    payloadBytes: 75,
    certificateFieldBytes: 65,
    device: 'raspberry-pi-4',
    schemes: [...PUBLISHED.map(({ lane }) => lane), 'falcon', 'ml-dsa'],
  },
};

/** The quickest lane is seldom a post-quantum one, so this names the quickest that has a post-quantum issuer. */
export function postQuantumRemarks(lanes: LaneResult[]): string[] {
  const quickest = winnerAmong(lanes.filter(({ certificate }) => certificate?.postQuantum));
  return quickest && quickest !== winnerAmong(lanes)
    ? [
        `Of the lanes with a post-quantum certificate, ${quickest.label} is the quickest that meets the deadline.`,
      ]
    : [];
}
