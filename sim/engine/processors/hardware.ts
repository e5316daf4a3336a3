// What a node has beyond one core, and how long its engines take.
import type { Ns } from '../time.ts';

/** An engine does some operations in place of a core: a secure element, an accelerator or a GPU. */
export interface Engine {
  /** The most operations that it does at once. They are all of one kind. */
  batch: number;
  /** A batch that is not full may start once its first operation has waited this long. */
  maxWaitNs: Ns;
  /** The time from one start to the next, if the engine is pipelined. Otherwise it finishes each batch first. */
  intervalNs?: Ns;
}

/** Some operations of one kind, for one engine. A batch of n takes `fixedNs + n * eachNs`. */
export interface EngineRequest {
  engine: number;
  /** Requests of the same kind can share a batch. */
  kind: string;
  count: number;
  fixedNs: Ns;
  eachNs: Ns;
}

/** Work takes a core for `coreNs`, and then goes to the engines, one request after another. */
export interface Cost {
  coreNs: Ns;
  requests: EngineRequest[];
}

export interface Hardware {
  cores: number;
  engines: Engine[];
}

/** For `count` operations in batches that follow each other at once: when they are done, and when the engine is free. */
export function engineTimes(
  { batch, intervalNs }: Engine,
  { fixedNs, eachNs }: EngineRequest,
  count: number,
): { doneNs: Ns; busyNs: Ns } {
  const batches = Math.ceil(count / batch);
  if (intervalNs !== undefined)
    return { doneNs: (batches - 1) * intervalNs + fixedNs + eachNs, busyNs: batches * intervalNs };
  const ns = batches * fixedNs + count * eachNs;
  return { doneNs: ns, busyNs: ns };
}

/** The time that work takes if it waits for nothing and shares no batch. */
export const aloneNs = ({ engines }: Hardware, { coreNs, requests }: Cost): Ns =>
  requests.reduce((ns, one) => ns + engineTimes(engines[one.engine]!, one, one.count).doneNs, coreNs);
