// Refuses a run whose parameters are each in range, but together would exhaust memory or take too long.
import { sum } from 'd3-array';
import { KEY_CACHE_BYTES } from '../auth/keys/keyring.ts';
import type { Demands } from '../auth/protocol.ts';
import { KeyError } from '../base/input-error.ts';
import { number } from '../base/wording.ts';
import type { Plan } from './kind.ts';

const MB = 2 ** 20;
const MOST_STATE_MB = 2000;
/** A quarter of the cache is kept for upcoming keys. Beyond this limit, a key would be made again for each message. */
const MOST_KEYS_MB = (0.75 * KEY_CACHE_BYTES) / MB;

/** The bytes taken by a stream's protocol, by one receiver's state for a stream, and by a message in a queue. */
const SIZES = { stream: 10_000, receiver: 50, waiting: 400 };
/** Unless the plan says otherwise, a stream is assumed to have at most this many receivers. */
const USUAL_AUDIENCE = 32;

/** The most that one lane may simulate. */
const WORKLOADS = { deliveries: 100e6, 'hops on the ring': 500e6, 'background frames': 1e9 };

export function checkWorkload(estimate: number, what: keyof typeof WORKLOADS): void {
  if (estimate <= WORKLOADS[what]) return;
  const fault = `each lane would have about ${number(estimate)} ${what}, and the limit is ${number(WORKLOADS[what])}`;
  throw new KeyError(['durationS'], fault);
}

/** `lanes` holds the memory and the announcements that each lane's scheme needs for one stream. */
export function checkDemands({ streams, crowd }: Plan, lanes: Demands[]): void {
  const pairs = crowd?.pairs ?? sum(streams, ({ receivers }) => Math.min(receivers.length, USUAL_AUDIENCE));
  const bytes = sum(
    lanes,
    ({ stateBytes = 0 }) =>
      streams.length * (SIZES.stream + stateBytes) +
      pairs * (SIZES.receiver + stateBytes) +
      (crowd?.waiting ?? 0) * SIZES.waiting,
  );
  if (bytes > MOST_STATE_MB * MB) {
    const fault = `the run could need about ${number(Math.round(bytes / MB))} MB, and the limit is ${number(MOST_STATE_MB)}; use fewer lanes, nodes or keys in reserve, or shorter queues`;
    throw new KeyError(['schemes'], fault);
  }
  lanes.forEach(({ announcements = 0 }, i) => {
    if (pairs * announcements <= WORKLOADS.deliveries) return;
    const fault = `its keys expire so soon that about ${number(Math.round(pairs * announcements))} announcements would be delivered, and the limit is ${number(WORKLOADS.deliveries)}`;
    throw new KeyError(['schemes', i], fault);
  });
}

/** Why these lanes cannot be run with real cryptography, if they cannot. */
export function tooLargeForReal({ streams }: Plan, lanes: Demands[]): string | undefined {
  const megabytes = Math.ceil((streams.length * sum(lanes, ({ keyBytes }) => keyBytes)) / MB);
  return megabytes > MOST_KEYS_MB
    ? `the keys in use would take ${number(megabytes)} MB, and a real run holds up to ${MOST_KEYS_MB}`
    : undefined;
}
