// Each router's one processor and its key cache. A job runs to its end; what comes next depends on laziness.
import type { Ns } from '../../engine/time.ts';
import { fetchKeys, type KeyCache } from './key-cache.ts';
import type { Parts } from './parts.ts';
import type { RouteUpdate, BgpRoute, Update } from './update.ts';
import { CERTIFICATE_BYTES, onWire } from './wire.ts';

export interface RouterState {
  busy: boolean;
  /** Updates to apply. An eager router verifies each first, so it joins only when its keys are there. */
  inbox: Update[];
  /** Neighbours to tell. */
  due: { prefix: number; edge: number }[];
  /** What a lazy router has the keys for, and verifies when it has nothing else to do. */
  unchecked: RouteUpdate[];
  keys: KeyCache;
}

export type RouterJob = { ns: Ns } & (
  | { does: 'apply'; update: Update }
  | { does: 'check-certificates' | 'verify'; update: RouteUpdate }
  /** Without a route to extend, it sends a withdrawal. */
  | { does: 'tell'; prefix: number; edge: number; base?: BgpRoute }
  | { does: 'dump'; dump: number }
  | { does: 'pass-on'; dump: number }
);

export type RouterEvent =
  { type: 'job-done'; node: number; job: RouterJob } | { type: 'keys-fetched'; update: RouteUpdate };

interface Duties {
  /** Undefined if there is nothing to send after all. */
  tell(prefix: number, edge: number): RouterJob | undefined;
  dump(node: number): RouterJob | undefined;
  passOn(node: number): RouterJob | undefined;
  finish(node: number, job: RouterJob): void;
}

const announces = (update: Update): update is RouteUpdate => update.route !== undefined;

export class Routers {
  private readonly keyBytes: number;

  /** `routers` is by node; each is made when it first has work. */
  constructor(
    private readonly parts: Parts<RouterEvent>,
    private readonly routers: Map<number, RouterState>,
    private readonly duties: Duties,
  ) {
    this.keyBytes = CERTIFICATE_BYTES + (parts.scheme.publicKeyBytes?.(parts.params) ?? 0);
  }

  due(node: number, prefix: number, edge: number): void {
    this.at(node).due.push({ prefix, edge });
  }

  /** Like `due`, it only queues work. Call `serve` when all that happens at this instant has been queued. */
  receive(node: number, update: Update): void {
    const { verifies } = this.parts.signing;
    const router = this.at(node);
    const needsKeys = announces(update) && verifies !== 'never';
    if (!needsKeys || (verifies === 'lazy' && update.serial > 0)) router.inbox.push(update);
    if (!needsKeys) return;
    const { clock, ledger } = this.parts;
    const { readyAt, fetched } = fetchKeys(
      router.keys,
      update.route.path,
      clock.now,
      this.parts.plan.scenario,
    );
    this.parts.measures.counts.keyFetches += fetched;
    if (fetched > 0) ledger.sentControl(fetched * this.keyBytes, fetched * onWire(this.keyBytes));
    update.newKeys = fetched;
    update.heldNs = readyAt - clock.now;
    if (update.heldNs > 0) clock.at(readyAt, { type: 'keys-fetched', update });
    else this.ready(router, update);
  }

  handle(event: RouterEvent): void {
    const node = event.type === 'job-done' ? event.node : this.parts.plan.graph.edges[event.update.edge]!.to;
    const router = this.at(node);
    if (event.type === 'keys-fetched') this.ready(router, event.update);
    else {
      router.busy = false;
      this.duties.finish(node, event.job);
    }
    this.serve(node);
  }

  serve(node: number): void {
    const { clock } = this.parts;
    const router = this.at(node);
    while (!router.busy) {
      const job = this.next(node, router);
      if (!job) return;
      router.busy = job.ns > 0;
      if (router.busy) clock.at(clock.now + job.ns, { type: 'job-done', node, job });
      else this.duties.finish(node, job);
    }
  }

  /** Lazy and eager routers keep one order, so that they act alike when verifying costs nothing. */
  private next(node: number, { inbox, due, unchecked }: RouterState): RouterJob | undefined {
    const { duties } = this;
    const passing = duties.passOn(node);
    if (passing) return passing;
    const [update] = inbox;
    if (update && announces(update) && this.parts.signing.verifies !== 'lazy')
      return this.check(node, update, inbox);
    if (update) return { does: 'apply', ns: 0, update: inbox.shift()! };
    for (let next = due.shift(); next; next = due.shift()) {
      const telling = duties.tell(next.prefix, next.edge);
      if (telling) return telling;
    }
    return duties.dump(node) ?? (unchecked[0] && this.check(node, unchecked[0], unchecked));
  }

  /**
   * The next job for the first update of `queue`: the certificates of the keys that were fetched for it, and then
   * its signatures. Any other update that needs those keys is behind it, so none uses an unchecked key.
   */
  private check(node: number, update: RouteUpdate, queue: Update[]): RouterJob {
    const { signing } = this.parts;
    if (update.newKeys) {
      const ns = update.newKeys * signing.certificateNs(node);
      update.newKeys = 0;
      update.heldNs += ns;
      return { does: 'check-certificates', ns, update };
    }
    queue.shift();
    return { does: 'verify', ns: signing.verifyNs(node, update.route.path.length), update };
  }

  private ready(router: RouterState, update: RouteUpdate): void {
    (this.parts.signing.verifies === 'lazy' ? router.unchecked : router.inbox).push(update);
  }

  private at(node: number): RouterState {
    let router = this.routers.get(node);
    if (!router)
      this.routers.set(node, (router = { busy: false, inbox: [], due: [], unchecked: [], keys: new Map() }));
    return router;
  }
}
