// The routers' queues. Lazy routers verify when idle; eager routers verify before applying an update.
import { wrapping } from '../../engine/clock.ts';
import { dequeue, enqueue, newFifo, peek, type Fifo } from '../../engine/fifo.ts';
import type { Processor, ProcessorEvent } from '../../engine/processors/processor.ts';
import type { AuthSetup } from '../../auth/layer/contract.ts';
import { Cores, newProcessorsState } from '../../engine/processors/cores.ts';
import { newPipelineState, Pipeline, type PipelineEvent } from '../../engine/processors/pipeline.ts';
import type { Ns } from '../../engine/time.ts';
import type { Work } from '../../auth/work.ts';
import type { BgpsecContext } from './context.ts';
import { fetchKeys, newKeyCache, type KeyCache } from './key-cache.ts';
import type { RouteUpdate, BgpRoute, Update } from './update.ts';
import { onWire } from './wire.ts';

export interface RouterState {
  /**
   * The updates to apply. An eager router verifies each first, so an update enters its inbox only when the keys have
   * arrived.
   */
  inbox: Fifo<Update>;
  /** The neighbours to which an update is due. */
  due: { prefix: number; edge: number }[];
  /** The updates whose keys a lazy router has. It verifies them when it is otherwise idle. */
  unchecked: Fifo<Update>;
  keys: KeyCache;
}

export const newRoutersState = ({ prices, hardware }: AuthSetup) => ({
  /** By node; each is made when it first has work. */
  routers: new Map<number, RouterState>(),
  processors: newProcessorsState(prices.length, hardware),
  pipeline: newPipelineState<RouterJob>(hardware),
});

/** A job does its `work`, `repeats` times, which takes `ns` if it waits for nothing. It keeps its core for `leastNs` or more. */
export type RouterJob = { ns: Ns; work?: Work; repeats?: number; leastNs?: Ns } & (
  | { does: 'apply'; update: Update }
  | { does: 'check-certificates' | 'verify'; update: RouteUpdate }
  /** Without a route to extend, it sends a withdrawal. */
  | { does: 'advertise'; prefix: number; edge: number; base?: BgpRoute }
  | { does: 'dump'; dump: number }
  | { does: 'pass-on'; dump: number }
);

export type RouterEvent =
  | { type: 'router-processor'; event: ProcessorEvent<RouterJob> }
  | { type: 'router-pipeline'; event: PipelineEvent<RouterJob> }
  | { type: 'keys-fetched'; update: RouteUpdate };

interface RouterHooks {
  /** Returns undefined if there is no longer anything to send. */
  advertise(prefix: number, edge: number): RouterJob | undefined;
  dump(node: number): RouterJob | undefined;
  passOn(node: number): RouterJob | undefined;
  finish(node: number, job: RouterJob): void;
}

const announces = (update: Update): update is RouteUpdate => update.route !== undefined;

export class Routers {
  private readonly processors: Processor<RouterJob>;
  private readonly pipeline: Pipeline<RouterJob>;

  constructor(
    private readonly context: BgpsecContext<RouterEvent>,
    private readonly state: ReturnType<typeof newRoutersState>,
    private readonly hooks: RouterHooks,
  ) {
    const { clock, auth } = context;
    const hardwareOf = (node: number) => auth.setup.hardware?.[node];
    // The lane gives bare processor and pipeline events to the authentication layer, so the routers wrap theirs.
    this.processors = new Cores<RouterJob>(
      state.processors,
      wrapping(clock, (event) => ({ type: 'router-processor' as const, event })),
      {
        next: (node) => (this.pipeline.isBackedUp(node, 'router') ? undefined : this.next(node)),
        start: (node, job) =>
          hardwareOf(node) ? this.startInPipeline(node, job) : Math.max(job.leastNs ?? 0, job.ns),
        finish: (node, job) => hardwareOf(node) ?? hooks.finish(node, job),
      },
    );
    this.pipeline = new Pipeline<RouterJob>(
      state.pipeline,
      wrapping(clock, (event) => ({ type: 'router-pipeline' as const, event })),
      hardwareOf,
      {
        done: (node, job) => {
          hooks.finish(node, job);
          this.serve(node);
        },
        hasRoom: (node) => this.serve(node),
      },
    );
  }

  due(node: number, prefix: number, edge: number): void {
    this.at(node).due.push({ prefix, edge });
  }

  /** Like `due`, this only queues work. Call `serve` after everything that happens at this instant has been queued. */
  receive(node: number, update: Update): void {
    const { verifies, certificateBytes } = this.context.signing;
    const router = this.at(node);
    const needsKeys = announces(update) && verifies !== 'never';
    if (!needsKeys || (verifies === 'lazy' && update.serial > 0)) enqueue(router.inbox, update);
    if (!needsKeys) return;
    const { clock, ledger } = this.context;
    const { readyAt, fetched } = fetchKeys(
      router.keys,
      update.route.path,
      clock.now,
      this.context.plan.scenario,
    );
    this.context.measures.counts.keyFetches += fetched;
    if (fetched > 0) ledger.sentControl(fetched * certificateBytes, fetched * onWire(certificateBytes));
    update.newKeys = fetched;
    update.heldNs = readyAt - clock.now;
    if (update.heldNs > 0) clock.at(readyAt, { type: 'keys-fetched', update });
    else this.ready(router, update);
  }

  handle(event: RouterEvent): void {
    if (event.type === 'router-processor') this.processors.handle(event.event);
    else if (event.type === 'router-pipeline') this.pipeline.handle(event.event);
    else {
      const { to } = this.context.plan.graph.edges[event.update.edge]!;
      this.ready(this.at(to), event.update);
      this.serve(to);
    }
  }

  serve(node: number): void {
    this.processors.wake(node);
  }

  /** A router's jobs take effect in the order in which they started, so no update overtakes another. */
  private startInPipeline(node: number, job: RouterJob): Ns {
    const { auth, clock } = this.context;
    const { work, repeats = 1, leastNs = 0 } = job;
    const cost = work && repeats > 0 ? auth.costOf(node, work) : { coreNs: 0, requests: [] };
    const requests = cost.requests.map((request) => ({ ...request, count: repeats * request.count }));
    const coreNs = Math.max(leastNs, repeats * cost.coreNs);
    this.pipeline.add(
      { node, origin: 'router', sequence: `${node}`, requests, result: job },
      clock.now + coreNs,
    );
    return coreNs;
  }

  /** Lazy and eager routers keep one order, so that they act alike when verifying costs nothing. */
  private next(node: number): RouterJob | undefined {
    const { inbox, due, unchecked } = this.at(node);
    const { hooks } = this;
    const passing = hooks.passOn(node);
    if (passing) return passing;
    const update = peek(inbox);
    if (update && announces(update) && this.context.signing.verifies !== 'lazy')
      return this.check(node, inbox);
    if (update) return { does: 'apply', ns: 0, update: dequeue(inbox) };
    for (let next = due.shift(); next; next = due.shift()) {
      const job = hooks.advertise(next.prefix, next.edge);
      if (job) return job;
    }
    return hooks.dump(node) ?? (unchecked.length > 0 ? this.check(node, unchecked) : undefined);
  }

  /**
   * The next job for the first update of `queue`: the certificates of the keys that were fetched for it, and then
   * its signatures. Any other update that needs those keys is behind it, so none uses an unchecked key.
   */
  private check(node: number, queue: Fifo<Update>): RouterJob {
    const { signing } = this.context;
    const update = peek(queue) as RouteUpdate;
    if (update.newKeys) {
      const { ns, work, repeats } = signing.priced(node, this.context.certificate!.checkWork, update.newKeys);
      update.newKeys = 0;
      update.heldNs += ns;
      return { does: 'check-certificates', ns, work, repeats, update };
    }
    dequeue(queue);
    const { ns, work, repeats } = signing.priced(node, signing.verifyWork(update.route.path.length));
    return { does: 'verify', ns, work, repeats, update };
  }

  private ready(router: RouterState, update: RouteUpdate): void {
    enqueue(this.context.signing.verifies === 'lazy' ? router.unchecked : router.inbox, update);
  }

  private at(node: number): RouterState {
    let router = this.state.routers.get(node);
    if (!router)
      this.state.routers.set(
        node,
        (router = { inbox: newFifo(), due: [], unchecked: newFifo(), keys: newKeyCache() }),
      );
    return router;
  }
}
