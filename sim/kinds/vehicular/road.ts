// The parts of a vehicular scenario that all lanes share: the movement, the radio and the streams.
import type { Bytes } from '../../base/bytes.ts';
import type { Control, Packet } from '../../auth/layer/packet.ts';
import type { Message, Stream } from '../../auth/protocol.ts';
import { KeyError } from '../../base/input-error.ts';
import type { Ns } from '../../engine/time.ts';
import type { RadioLink } from '../../net/link.ts';
import { cityGrid } from '../../net/movement/city-grid.ts';
import { line } from '../../net/movement/fixed.ts';
import { highway, LANE_WIDTH_M, type RoadMovement } from '../../net/movement/highway.ts';
import type { Positions } from '../../net/movement/positions.ts';
import type { Attachments } from '../../run/attachments.ts';
import type { LaneServices } from '../../run/kind.ts';
import { ESSENTIAL, type WordLayout } from '../wireless/payload.ts';
import { radioOf } from '../wireless/radio-params.ts';
import { tracedMovement } from '../wireless/traces.ts';
import { SHORTEST_PAYLOAD_BYTES, vehicleClock } from './generation-time.ts';
import type { Vehicular } from './params.ts';
import { LTE_V2X, sidelinkOf } from './sidelink.ts';

export const LEADER = 0;

/** The essential bits are a counter (7), whether it brakes (1), and x and y in metres (12 each). */
export const WORD: WordLayout = { counter: 0xfe00_0000, state: 0x0100_0000 };

export const isBraking = (payload: Bytes): boolean => (payload[0]! & 1) === 1;

export type Purpose = 'beacon' | 'warning' | 'command';

export interface RoadMessage extends Message {
  purpose: Purpose;
  /** The sender of its stream. */
  sender: number;
  /** Its number within its stream. */
  serial: number;
  /** Whether it carries the certificate, in a lane that has certificates. */
  withCertificate: boolean;
  /** Set if it carries only one fragment of the certificate. It is that fragment's number. */
  fragment?: number;
  /** How often its sender has changed its pseudonym. */
  pseudonym: number;
  /** For a safety message: the interval at which its sender sends them. For any other it is 0. */
  intervalNs: Ns;
  audience: readonly number[];
  /** The distance to each vehicle in the audience when the message was created. */
  distancesM: number[];
  speedMps: number;
}

/** The leader is in front, at the right. Positions are relative to the convoy, so the map follows it. */
function convoy({ vehicles, lengthM }: Vehicular): RoadMovement {
  const file = line(vehicles, lengthM / (vehicles - 1));
  return { ...file, first: (node) => file.first(vehicles - 1 - node), roads: [singleLane(lengthM)] };
}

const singleLane = (lengthM: number) => ({
  x1: 0,
  y1: 0,
  x2: lengthM,
  y2: 0,
  widthM: LANE_WIDTH_M,
  lanes: 1,
});

function generated(scenario: Vehicular): RoadMovement {
  const { vehicles, lengthM, blocks } = scenario;
  switch (scenario.road) {
    case 'highway':
      return highway(scenario);
    case 'ring':
      return { ...highway(scenario), ringM: lengthM };
    case 'city':
      if (lengthM < 20 * blocks)
        throw new KeyError(['blocks'], `${blocks} blocks in ${lengthM} m are shorter than 20 m each`);
      return cityGrid({ ...scenario, blockM: lengthM / blocks });
    case 'convoy':
      return convoy(scenario);
    case 'line':
      return { ...line(vehicles, lengthM / (vehicles - 1)), roads: [singleLane(lengthM)] };
  }
}

function movementOf(scenario: Vehicular, attachments: Attachments) {
  if (scenario.movement !== undefined) {
    const { movement, ids, notes } = tracedMovement(scenario.movement, scenario, attachments);
    return { movement, roads: [], names: ids, notes };
  }
  const movement = generated(scenario);
  const names = Array.from({ length: movement.nodes }, (_, node) =>
    node === LEADER && scenario.commandsPerS > 0 ? 'Leader' : `Vehicle ${node}`,
  );
  return { movement, roads: movement.roads, names, notes: [] };
}

export type RoadPlan = ReturnType<typeof planRoad>;

export function planRoad(scenario: Vehicular, attachments: Attachments) {
  const { beaconsPerS, brakesPerS, commandsPerS, interventions, accessClasses, standard } = scenario;
  const { movement, roads, names, notes } = movementOf(scenario, attachments);
  const everyone = [...names.keys()];
  const streams: Stream[] = [];
  /** Returns the stream of the first sender; those of the others follow it. */
  function addStreams(
    purpose: Purpose,
    senders: number[],
    receivers: number[],
    payloadBytes: number,
  ): number {
    for (const sender of senders) {
      streams.push({
        name: `${purpose}s of node ${sender}`,
        sender,
        receivers,
        maxPayloadBytes: Math.max(SHORTEST_PAYLOAD_BYTES, payloadBytes),
        // The members of a convoy know their leader.
        amongStrangers: purpose !== 'command',
        essential: ESSENTIAL,
      });
    }
    return streams.length - senders.length;
  }
  const warns = brakesPerS > 0 || interventions.some(({ kind }) => kind === 'brake');
  const firstStream = {
    beacon: addStreams('beacon', beaconsPerS > 0 ? everyone : [], everyone, scenario.payloadBytes),
    command: addStreams(
      'command',
      commandsPerS > 0 ? [LEADER] : [],
      everyone.slice(1),
      scenario.commandBytes,
    ),
    warning: addStreams('warning', warns ? everyone : [], everyone, scenario.payloadBytes),
  };
  if (streams.length === 0)
    throw new KeyError(['beaconsPerS'], 'with no safety messages, stops or commands, nothing is sent');

  const { radio, rateMbps } =
    standard === LTE_V2X
      ? { radio: sidelinkOf(scenario), rateMbps: undefined }
      : radioOf({ ...scenario, standard }, { accessClasses, encapsulation: 'bare' });
  /** The speed of the map itself, which is added to each vehicle's speed on the map. */
  const frameSpeedMps = scenario.movement === undefined && scenario.road === 'convoy' ? scenario.speedMps : 0;
  const clockUs = vehicleClock(scenario.startUtc);
  return {
    scenario,
    movement,
    radio,
    rateMbps,
    roads,
    names,
    notes,
    streams,
    firstStream,
    frameSpeedMps,
    clockUs,
  };
}

export type RoadPayload = Packet<RoadMessage> | Control;

/** What the parts of one lane's world share. */
export interface RoadContext<Event = never> extends LaneServices<Event, RoadMessage> {
  plan: RoadPlan;
  positions: Positions;
  radio: RadioLink<RoadPayload>;
}

/** Whether `follower` is behind `front`, and heads within 60° of its way. A standing vehicle faces every way. */
export function isBehind({ plan, positions }: RoadContext, follower: number, front: number): boolean {
  const [own, other] = [positions.leg(front), positions.leg(follower)];
  const [ax, ay, bx, by] = [own.vx + plan.frameSpeedMps, own.vy, other.vx + plan.frameSpeedMps, other.vy];
  if (ax === 0 && ay === 0) return true;
  const [here, there] = [positions.position(front), positions.position(follower)];
  const ahead = positions.wrapped(here.x - there.x) * ax + (here.y - there.y) * ay > 0;
  return ahead && 2 * (ax * bx + ay * by) >= Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by));
}
