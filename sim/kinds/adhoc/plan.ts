// The parts of an ad hoc scenario that all lanes share: the movement, the radio, the flows and the nodes that join
// late.
import type { Message, Stream } from '../../auth/protocol.ts';
import { KeyError, under } from '../../base/input-error.ts';
import { randomStream, uniform, type Random } from '../../engine/random.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import { line, star } from '../../net/movement/fixed.ts';
import type { Movement } from '../../net/movement/movement.ts';
import { randomWaypoint } from '../../net/movement/random-waypoint.ts';
import type { Attachments } from '../../run/attachments.ts';
import { trafficEnd } from '../../run/common-params.ts';
import { ESSENTIAL, type WordLayout } from '../wireless/payload.ts';
import { radioOf } from '../wireless/radio-params.ts';
import { tracedMovement } from '../wireless/traces.ts';
import type { Adhoc } from './params.ts';

/** 20 ms of G.711 and an RTP header. */
const VOIP = { packetsPerS: 50, payloadBytes: 172 };
/** A confirmation holds the number of packets received and the last hash chain. */
const CONFIRMATION_BYTES = 4 + 32;
const CONNECTION_S = [20, 40] as const;
const MOST_STREAMS = 60_000;

/** The essential bits are the flow (8) and a counter (24). A false packet shows in the top bit. */
export const WORD: WordLayout = { counter: 0x00ff_ffff, state: 0x8000_0000 };

/** One direction of a connection. Each has a stream, and under SCP a second one for its confirmations. */
export interface Flow {
  source: number;
  destination: number;
  from: Ns;
  until: Ns;
  stream: number;
  confirmations?: number;
  /** For a flow of requests, the flow that carries the replies. */
  replies?: number;
  isReply: boolean;
}

export interface FlowMessage extends Message {
  flow: number;
  serial: number;
  /** For a reply, when its request was created. */
  askedAt?: Ns;
  /** For a confirmation, the last relay, to which it goes. */
  confirmsTo?: number;
  /** What the adversary saw on the packet's first link: whether it was signed, and which node received it. */
  tapped?: { signed: boolean; by: number };
}

function generated(scenario: Adhoc): Movement {
  const { layout, hops, senders, spacingM, areaM } = scenario;
  if (layout === 'line') return line(hops + 1, spacingM);
  if (layout === 'star') return star(senders, spacingM);
  return under(['minSpeedMps'], () => randomWaypoint({ ...scenario, widthM: areaM, heightM: areaM }));
}

type Connection = Pick<Flow, 'source' | 'destination' | 'from' | 'until'>;

const between = (random: Random, low: number, high: number) => low + (high - low) * uniform(random);

/** Traffic starts during the warm-up, once the first hellos are out, or at once if there is no warm-up. */
function connectionsOf(scenario: Adhoc, members: number): Connection[] {
  const { seed, warmupS, hops, senders } = scenario;
  const end = trafficEnd(scenario);
  const randomOf = (slot: number) => randomStream(seed, 'connections', slot);
  const startOf = (random: Random) =>
    fromS(
      warmupS > 0
        ? between(random, warmupS / 5, warmupS)
        : between(random, 0, Math.min(0.1, scenario.durationS)),
    );
  const lasting = (source: number, destination: number) => ({
    source,
    destination,
    from: startOf(randomOf(source)),
    until: end,
  });
  if (scenario.movement === undefined && scenario.layout === 'line') return [lasting(0, hops)];
  if (scenario.movement === undefined && scenario.layout === 'star')
    return Array.from({ length: senders }, (_, i) => lasting(i + 1, 0));

  return Array.from({ length: scenario.flows }, (_, slot) => {
    const random = randomOf(slot);
    const connections: Connection[] = [];
    for (let from = startOf(random); from < end; from = connections.at(-1)!.until) {
      const source = Math.floor(between(random, 0, members));
      const destination = (source + Math.floor(between(random, 1, members))) % members;
      connections.push({
        source,
        destination,
        from,
        until: Math.min(end, from + fromS(between(random, ...CONNECTION_S))),
      });
    }
    return connections;
  }).flat();
}

export type AdhocPlan = ReturnType<typeof planAdhoc>;

export function planAdhoc(scenario: Adhoc, attachments: Attachments) {
  const { traffic, protocol, joiners, hellos } = scenario;
  const traced =
    scenario.movement === undefined ? undefined : tracedMovement(scenario.movement, scenario, attachments);
  const movement = traced?.movement ?? generated(scenario);
  const names = Array.from({ length: movement.nodes }, (_, node) => `Node ${traced?.ids[node] ?? node}`);
  const members = names.length - joiners;
  if (members < 2)
    throw new KeyError(['joiners'], `${joiners} of ${names.length} nodes leave fewer than two to start with`);
  const { packetsPerS, payloadBytes } = traffic === 'voip' ? VOIP : scenario;

  const flows: Flow[] = [];
  const streams: Stream[] = [];
  // Any other node may come to relay a packet, so all of them are its possible receivers.
  const audiences: number[][] = [];
  function addStream(name: string, sender: number, maxPayloadBytes: number): number {
    const receivers = (audiences[sender] ??= [...names.keys()].filter((node) => node !== sender));
    return (
      streams.push({ name, sender, receivers, maxPayloadBytes, amongStrangers: true, essential: ESSENTIAL }) -
      1
    );
  }
  function addFlow(connection: Connection, isReply: boolean): number {
    const { source, destination } = connection;
    const name = `flow ${flows.length}, ${source} to ${destination}`;
    const stream = addStream(name, source, payloadBytes);
    const confirmations =
      protocol === 'scp' ? addStream(`confirmations of ${name}`, destination, CONFIRMATION_BYTES) : undefined;
    return flows.push({ ...connection, stream, confirmations, isReply }) - 1;
  }
  for (const connection of connectionsOf(scenario, members)) {
    const out = flows[addFlow(connection, false)]!;
    const back = { ...connection, source: connection.destination, destination: connection.source };
    if (traffic === 'request-reply') out.replies = addFlow(back, true);
    // The two ends of a call do not send at the same moment.
    if (traffic === 'voip') addFlow({ ...back, from: back.from + fromS(0.5 / packetsPerS) }, false);
  }
  if (streams.length > MOST_STREAMS)
    throw new KeyError(['flows'], `this makes ${streams.length} streams, and the limit is ${MOST_STREAMS}`);

  const { radio, rateMbps } = radioOf(scenario, { accessClasses: false, encapsulation: 'udp' });
  const alongLine = !traced && scenario.layout === 'line';
  const routing =
    scenario.routing === 'aodv'
      ? ({ protocol: 'aodv', hellos } as const)
      : ({ protocol: 'static', inOrder: alongLine } as const);
  return {
    scenario,
    movement,
    radio,
    rateMbps,
    routing,
    names,
    members,
    flows,
    streams,
    packetsPerS,
    payloadBytes,
    notes: traced?.notes ?? [],
  };
}
