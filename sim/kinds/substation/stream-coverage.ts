// What both ends of a stream are configured with, besides keys: how its messages split, and its static fields.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/bytes.ts';
import type { Stream } from '../../auth/protocol.ts';
import type { Ns } from '../../engine/time.ts';
import { decodeGoose } from '../../formats/iec61850/goose.ts';
import { decodeSv } from '../../formats/iec61850/sampled-values.ts';
import { gooseLayout } from './goose-layout.ts';
import { ifReadable } from './payload.ts';
import type { BayState, StreamSource } from './source.ts';
import { svLayout } from './sv-layout.ts';

const NO_FAULT: BayState = { faultedPhase: null, changes: 0, changedAt: 0, faults: 0 };

/** This many messages cover a whole cycle at the highest usual sample rate. */
const NOMINAL_MESSAGES = 256;

const STATIC_FIELDS = {
  goose(message: Bytes) {
    const { gocbRef, datSet, goId, confRev, numDatSetEntries } = decodeGoose(message);
    return [gocbRef, datSet, goId, confRev, numDatSetEntries];
  },
  sv: (message: Bytes) => decodeSv(message).map(({ svId, datSet, confRev }) => [svId, datSet, confRev]),
};

function firstMessages(source: StreamSource): Bytes[] {
  const messages: Bytes[] = [];
  for (let index = 0, gap = 0; index < NOMINAL_MESSAGES && gap < Infinity; index++) {
    const { pdu, nextInNs } = source.publish(index, NO_FAULT);
    messages.push(pdu);
    gap = nextInNs;
  }
  return messages;
}

/** Nothing is known of the fields of a message from a table, so such a stream has neither. */
export function coverageOf(source: StreamSource, startMs: number): Pick<Stream, 'layout' | 'staticFields'> {
  const { kind } = source.addressing;
  if (kind === 'plain') return {};
  const first = source.publish(0, NO_FAULT).pdu;
  const { clocksAt = (now: Ns) => [startMs / 1e3 + now / 1e9] } = source;
  const layout = kind === 'goose' ? gooseLayout(first, clocksAt) : svLayout(firstMessages(source));
  const of = (message: Bytes) => ifReadable(() => utf8ToBytes(JSON.stringify(STATIC_FIELDS[kind](message))));
  return { layout, staticFields: { configured: of(first)!, of } };
}
