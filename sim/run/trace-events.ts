// The events that a lane reports to an observer. They are not part of a run's state, and observing changes nothing.
import type { Control, Packet } from '../auth/layer/packet.ts';
import type { MessageAttack } from '../auth/protocol.ts';
import type { Delivery } from '../engine/delivery.ts';
import type { Ns } from '../engine/time.ts';
import type { GridBlock } from '../net/link.ts';
import type { Effect } from './adversary/attack-log.ts';
import type { AttackKind } from './adversary/params.ts';

interface Span {
  from: Ns;
  until: Ns;
}

/** The message that a trace event concerns. */
export interface TracedMessage {
  id: number;
  stream: number;
  createdAt: Ns;
  /** A word or two, such as "trip". */
  title: string;
  attack?: MessageAttack;
  isCopy?: boolean;
}

export type TraceEvent = Span &
  (
    | { type: 'work'; node: number; phase: 'sign' | 'verify'; about: TracedMessage }
    /** One frame on one link. Control traffic has no `about`. A station gives the link's index in its scene. */
    | { type: 'hop'; node: number; to: number; link?: number; frames: number; about?: TracedMessage }
    | { type: 'delivery'; delivery: Delivery; about: TracedMessage }
    /** A radio frame, to one node or to all. */
    | {
        type: 'air';
        node: number;
        to: number | null;
        carries: 'data' | 'control' | 'routing';
        about?: TracedMessage;
      }
    /** Nodes in range that a broadcast did not reach. */
    | { type: 'missed'; nodes: number[] }
    /** The adversary acts beside a node, or from within it if it has compromised it. */
    | { type: 'attack'; node: number; kind: AttackKind }
    /** A node acts on an adversary's message that it has accepted. */
    | { type: 'effect'; node: number; effect: Effect; about: TracedMessage }
    | StateEvent
  );

/** An event that describes a state, which lasts until a later event changes it. */
type StateEvent =
  /** Something at a place in the scene is on or off. */
  | { type: 'flag'; flag: string; place: number; on: boolean }
  /** Where a node is at `from`, how it moves, and how many jobs wait at its processor. */
  | {
      type: 'node';
      node: number;
      x: number;
      y: number;
      vx: number;
      vy: number;
      state: 'on' | 'off' | 'absent';
      backlog: number;
    }
  /** An LTE-V2X transport block, which stays on the grid after it has been sent. */
  | ({ type: 'block' } & GridBlock)
  /** The nodes that a flow's packets pass; null while it has no route. */
  | { type: 'route'; flow: number; ends: [number, number]; nodes: number[] | null }
  /** An AS's route to the prefix of `owner`: its next hop, which may be itself, and how far it can be trusted. */
  | {
      type: 'choice';
      node: number;
      owner: number;
      via: number | null;
      trust: 'verified' | 'unverified' | 'hijacked';
    }
  /** How far a table dump has got. */
  | { type: 'dump'; node: number; to: number; routes: number; arrived: number; verified: number };

const STATE_EVENTS = new Set<string>([
  'flag',
  'node',
  'block',
  'route',
  'choice',
  'dump',
] satisfies StateEvent['type'][]);

export const describesState = ({ type }: TraceEvent): boolean => STATE_EVENTS.has(type);

/** A packet or control message as its sender, or an adversary, hands it to the network. */
export interface Sending extends Span {
  type: 'sent';
  sent: Packet | Control;
  sequence: number;
}

export type Observer = (seen: TraceEvent | Sending) => void;

/** The span of an event that takes no time. */
export const instant = (now: Ns): Span => ({ from: now, until: now });

export const about = ({ id, stream, createdAt, title, attack, isCopy }: TracedMessage): TracedMessage => ({
  id,
  stream,
  createdAt,
  title,
  attack,
  isCopy,
});
