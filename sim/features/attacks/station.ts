// The attacks that need a stateful receiver are interventions in a small substation, in which bay 1 publishes.
import type { Core } from '../../../wasm/index.ts';
import { cell, inHex, row, type AttackRow } from '../../auth/attacks/trial.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import { isVerified, type Delivery } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import { decodeGoose, readStatus } from '../../formats/iec61850/goose.ts';
import { kindOf } from '../../kinds/index.ts';
import type { TracedMessage } from '../../run/trace-events.ts';
import { Run } from '../../run/run.ts';
import { setUp } from '../../run/setup.ts';

export const TRIP = { atS: 0.02, kind: 'trip', bay: 1 };

export const station = <Keys extends object>(seed: number, lane: object, keys: Keys) => ({
  kind: 'substation',
  seed,
  schemes: [lane],
  bays: 3,
  faultsPerS: 0,
  heartbeatMs: 60_000,
  durationS: 0.06,
  drainS: 0.5,
  deadlineMs: 10,
  ...keys,
});

/** The run is modelled, but what the adversary sees or sends is in real bytes and really checked. */
export function runStation(core: Core, scenario: object) {
  const setup = setUp(core, kindOf(scenario), { ...scenario, crypto: 'modelled' });
  const packets: (Packet & { at: Ns })[] = [];
  const deliveries: (Delivery & { about: TracedMessage })[] = [];
  const run = new Run(setup, {
    observe(_, seen) {
      if (seen.type === 'delivery' && seen.about.stream === 0)
        deliveries.push({ ...seen.delivery, about: seen.about });
      if (seen.type === 'sent' && 'message' in seen.sent && seen.sent.message.stream === 0)
        packets.push({ ...seen.sent, at: seen.from });
    },
  });
  const lane = run.finish().result().lanes[0]!;
  const [attack] = lane.attacks;
  const attacked = deliveries.filter(({ about }) => about.attack);
  const format = setup.lanes[0]!.auth.protocols[0]!.authenticator;
  return {
    lane,
    attack: attack!,
    genuine: packets.filter(({ message }) => !message.attack),
    /** The first packet that the adversary sent. */
    sent: packets.find(({ message }) => message.attack)!,
    deliveries: deliveries.filter(({ about }) => !about.attack),
    check: attacked.some(({ outcome }) => isVerified(outcome)) ? 'ok' : (attacked[0]?.cause ?? 'unsent'),
    valuesOf: ({ message: { payload }, authenticator: { header, bytes, size } }: Packet) =>
      inHex({ PDU: payload, ...(size > 0 && { authenticator: bytes ?? format.seal(header, payload) }) }),
  };
}

function fieldsOf({ message }: Packet): string[] {
  const { stNum, sqNum, allData } = decodeGoose(message.payload);
  return [`stNum ${stNum}`, `sqNum ${sqNum}`, readStatus(allData)[0] ? 'trip' : 'no trip'];
}

/** Highlights the fields that differ from `original` as the adversary's changes. */
export const gooseRow = (label: string, packet: Packet, original = packet): AttackRow =>
  row(
    label,
    ...fieldsOf(packet).map((text, i) => cell(text, text === fieldsOf(original)[i] ? 'plain' : 'false')),
  );
