// ASes that attack the latest prefix. What they send is always in real bytes, which their neighbours really check.
import type { MessageAttack, Message } from '../../auth/protocol.ts';
import { noPhases } from '../../engine/delivery.ts';
import type { Flooding, Hijack } from './incidents.ts';
import type { BgpsecContext } from './context.ts';
import type { Tables } from './tables.ts';
import { NO_EDGE, type BgpRoute, type Update } from './update.ts';
import { prefixText } from './wire.ts';

export type AdversaryEvent =
  | { type: 'hijack'; attempt: number }
  /** A flood repeats one route, so that its real check is computed once. */
  | { type: 'junk'; attempt: number; route: BgpRoute };

const ATTACK_NAMES: Record<Hijack['kind'], [MessageAttack, string]> = {
  forge: ['forged', 'forged'],
  tamper: ['tampered', 'shortened'],
  replay: ['replayed', 'replayed'],
  compromise: ['forged', 'leaked'],
};

const TOO_LONG = 'its update would be longer than BGP allows';

export class Adversaries {
  /** `waiting` holds the attacks that need a genuine route, and whose AS has none yet. */
  constructor(
    private readonly context: BgpsecContext<AdversaryEvent>,
    private readonly waiting: Set<number>,
    private readonly tables: Tables,
    private readonly hooks: { send(update: Update): void; serve(node: number): void },
  ) {}

  begin(attempt: number, incident: Hijack | Flooding): void {
    const { plan, ledger, clock, signing } = this.context;
    ledger.attacks.open(attempt, plan.scenario.interventions[attempt]!);
    if (incident.kind !== 'flood') {
      this.hijack(attempt, incident);
      return;
    }
    const { edge, prefix, until } = incident;
    const { path, bytes } = this.forgery(prefix, edge.from);
    if (!signing.fits(path.length + 1)) {
      ledger.attacks.idle(attempt, TOO_LONG);
      return;
    }
    ledger.attacks.flooding(attempt, clock.now, until);
    const route: BgpRoute = {
      prefix,
      path: [...path, edge.from],
      edge: edge.id,
      message: this.tables.all[prefix]!.message,
      phases: noPhases(),
      bytes: signing.extend(bytes, { prefix, path: [...path, edge.from] }, edge.to),
      verified: false,
    };
    signing.verdictOn(route);
    this.handle({ type: 'junk', attempt, route });
  }

  handle(event: AdversaryEvent): void {
    const { plan, clock, signing } = this.context;
    const { attempt } = event;
    if (event.type === 'hijack') {
      this.hijack(attempt, plan.incidents[attempt] as Hijack);
      return;
    }
    const { edge, prefix, gapNs, until } = plan.incidents[attempt] as Flooding;
    const payload = signing.messageFor(prefix, event.route.path, edge.to);
    const message = this.enter(attempt, prefix, { attack: 'junk', title: 'junk', payload }, [edge.to]);
    this.hooks.send({ prefix, edge: edge.id, route: { ...event.route, message }, serial: 0, heldNs: 0 });
    if (clock.now + gapNs < until) clock.at(clock.now + gapNs, event);
  }

  chose(prefix: number, node: number): void {
    const { plan, clock } = this.context;
    for (const attempt of this.waiting) {
      const hijack = plan.incidents[attempt] as Hijack;
      if (hijack.prefix !== prefix || hijack.node !== node) continue;
      this.waiting.delete(attempt);
      clock.at(clock.now, { type: 'hijack', attempt });
    }
  }

  private hijack(attempt: number, hijack: Hijack): void {
    const { kind, node, prefix, bit } = hijack;
    const { plan, links, signing, ledger } = this.context;
    const made = kind === 'forge' ? this.forgery(prefix, node) : this.misuse(hijack);
    if (!made) {
      if (this.tables.all[prefix]!.chosen.get(node)?.edge !== NO_EDGE) this.waiting.add(attempt);
      else ledger.attacks.idle(attempt, 'an earlier attack has left the AS no genuine route');
      return;
    }
    if (!signing.fits(made.path.length + 1)) {
      ledger.attacks.idle(attempt, TOO_LONG);
      return;
    }
    const edges = plan.graph.out[node]!.filter(({ id, to }) => links.isUp(id) && !made.path.includes(to));
    if (edges.length === 0) {
      ledger.attacks.idle(attempt, 'the AS has no neighbour to tell that is not on the route');
      return;
    }
    const [attack, called] = ATTACK_NAMES[kind];
    const title = `${bit === undefined ? called : 'altered'} ${prefixText(prefix)}`;
    const payload = signing.messageFor(prefix, made.path, node);
    const message = this.enter(
      attempt,
      prefix,
      { attack, title, payload },
      edges.map(({ to }) => to),
    );
    const route = {
      ...made,
      prefix,
      flippedBit: bit,
      edge: NO_EDGE,
      message,
      phases: noPhases(),
      verified: true,
    };
    this.tables.pin(prefix, node, route, 'attack');
    this.hooks.serve(node);
    if (kind !== 'replay') return;
    const { owner } = plan.announcements[prefix]!;
    this.tables.pin(prefix, owner, undefined, 'attack');
    this.hooks.serve(owner);
  }

  /** The adversary claims to be the owner's neighbour, and signs the owner's hop with its own key. */
  private forgery(prefix: number, node: number) {
    const path = [this.context.plan.announcements[prefix]!.owner];
    return { path, bytes: this.context.signing.extend(null, { prefix, path }, node, node) };
  }

  /** Unless it flips a bit, tampering cuts the route back to the owner's signature, which names the owner's true neighbour. */
  private misuse({ kind, prefix, node, bit }: Hijack) {
    const { chosen, offers } = this.tables.all[prefix]!;
    // After an earlier attack, the route that it uses is no longer a genuine one.
    const held = [chosen.get(node), ...(offers.get(node) ?? [])].find(
      (route) => route && !route.message.attack,
    );
    if (!held) return undefined;
    const path = kind === 'tamper' && bit === undefined ? held.path.slice(0, 1) : held.path;
    return { path, bytes: this.context.signing.genuine(prefix, path, held.path[path.length] ?? node) };
  }

  private enter(
    attempt: number,
    prefix: number,
    made: Pick<Message, 'attack' | 'title' | 'payload'>,
    receivers: number[],
  ): Message {
    const { plan, ledger } = this.context;
    const { stream } = plan.announcements[prefix]!;
    // An AS alters no update in transit. What it has tampered with goes out in an update of its own.
    const isCopy = made.attack === 'tampered';
    const message = ledger.newMessage({ ...made, stream, attempt, isCopy });
    ledger.expect(message, receivers);
    ledger.attacked(message);
    return message;
  }
}
