import { z } from 'zod';
import { under } from '../base/input-error.ts';
import { byId, formatVersion, validate } from '../base/validate.ts';
import { adhoc } from './adhoc/index.ts';
import { bgpsec } from './bgpsec/index.ts';
import type { Kind } from '../run/kind.ts';
import { substation } from './substation/index.ts';
import { vehicular } from './vehicular/index.ts';

export const KINDS: readonly Kind[] = [substation, vehicular, adhoc, bgpsec];

const head = z.looseObject({
  version: formatVersion,
  kind: z.string({ error: `is missing; choose from ${KINDS.map(({ id }) => id).join(', ')}` }),
});

export function kindOf(scenario: unknown): Kind {
  const { kind } = validate(head, scenario);
  return under(['kind'], () => byId(KINDS, kind, 'kind'));
}
