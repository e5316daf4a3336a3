import { z } from 'zod';
import { under } from '../base/input-error.ts';
import { byId, formatVersion, validate } from '../base/validate.ts';
import { adhoc } from './adhoc/index.ts';
import { bgpsec } from './bgpsec/index.ts';
import type { Kind } from '../run/kind.ts';
import type { LaneResult, Result } from '../run/result.ts';
import { substation } from './substation/index.ts';
import { vehicular } from './vehicular/index.ts';

export const KINDS = [substation, vehicular, adhoc, bgpsec];

export type KindId = (typeof KINDS)[number]['id'];

const head = z.looseObject({
  version: formatVersion,
  kind: z.string({ error: `is missing; choose from ${KINDS.map(({ id }) => id).join(', ')}` }),
});

export function kindOf(scenario: unknown): Kind {
  const { kind } = validate(head, scenario);
  return under(['kind'], () => byId(KINDS, kind, 'kind'));
}

/** A lane's result with the keys that its kind adds. Without an id, it has only those that every kind has. */
type LaneOfKind<Id> = LaneResult &
  ([Id] extends [never] ? object : NonNullable<Extract<(typeof KINDS)[number], { id: Id }>['results']>);

/** The lanes of a result, typed by its kind. Asserts that the kind is among `ids`, if any are given. */
export function lanesOfKind<Id extends KindId = never>({ scenario, lanes }: Result, ...ids: Id[]) {
  if (ids.length > 0 && !ids.some((id) => id === scenario.kind))
    throw new Error(`expected a ${ids.join(' or ')} result, not a ${scenario.kind} one`);
  return lanes as LaneOfKind<Id>[];
}
