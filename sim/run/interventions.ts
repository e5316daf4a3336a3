// A scenario's timed interventions: their schema and their checks.
import { max } from 'd3-array';
import { z } from 'zod';
import type { Stream } from '../auth/protocol.ts';
import { KeyError } from '../base/input-error.ts';
import { number } from '../base/wording.ts';
import { fromS } from '../engine/time.ts';
import type { Flood, TimedIntervention } from './adversary/params.ts';
import { LONGEST_RUN_S, trafficEnd } from './common-params.ts';

const MOST_INTERVENTIONS = 1000;
const MOST_JUNK = 100_000;
const MOST_JUNK_IN_ALL = 1_000_000;

/** The attacks that take each of the attack keys. */
const TAKEN_BY = Object.entries({
  field: ['tamper'],
  bit: ['tamper'],
  ahead: ['forge', 'compromise'],
  perS: ['flood'],
  forMs: ['flood'],
}) as [keyof TimedIntervention, string[]][];

/** The `interventions` key of a kind. Each entry has a time, and the kind's own `keys`. */
export function interventionsParam<Keys extends z.ZodRawShape>(keys: Keys) {
  const intervention = z.strictObject({ atS: z.number().min(0).max(LONGEST_RUN_S), ...keys });
  return z.array(intervention).max(MOST_INTERVENTIONS).default([]);
}

/** The checks that every kind makes. `usual` fills in what a flood leaves out. */
export function checkInterventions(
  scenario: { warmupS: number; durationS: number; interventions: (TimedIntervention & { node?: number })[] },
  usual: Flood,
  streams: Stream[],
  nodes = Infinity,
): void {
  const end = trafficEnd(scenario);
  const bytes = max(streams, ({ maxPayloadBytes }) => maxPayloadBytes) ?? 0;
  let allJunk = 0;
  scenario.interventions.forEach((one, i) => {
    const { atS, kind, node = 0, bit, field, perS = usual.perS, forMs = usual.forMs } = one;
    const fault = (key: string, text: string) => new KeyError(['interventions', i, key], text);
    if (fromS(atS) >= end) throw fault('atS', `${atS} s is too late; traffic ends at ${end / 1e9} s`);
    if (node >= nodes) throw fault('node', `there is no node ${node}; they run from 0 to ${nodes - 1}`);
    for (const [key, kinds] of TAKEN_BY) {
      if (one[key] !== undefined && !kinds.includes(kind))
        throw fault(key, `only ${kinds.join(' or ')} takes this, not ${kind}`);
    }
    if (bit !== undefined && field !== undefined)
      throw fault('bit', 'give either a bit or a field, not both');
    if (bit !== undefined && bit >= 8 * bytes)
      throw fault('bit', `the longest message has ${bytes} bytes, so its last bit is ${8 * bytes - 1}`);
    const junk = (perS * forMs) / 1000;
    if (junk > MOST_JUNK)
      throw fault('forMs', `this flood has ${number(junk)} messages, and the limit is ${number(MOST_JUNK)}`);
    if (kind === 'flood' && (allJunk += junk) > MOST_JUNK_IN_ALL)
      throw fault('forMs', `a run’s floods may have ${number(MOST_JUNK_IN_ALL)} messages in all`);
  });
}
