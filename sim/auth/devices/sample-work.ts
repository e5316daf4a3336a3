// A price names an operation but not its parts. This finds the operation as a scheme reports it, so that the same
// work can be priced on a device that has no price of that name.
import type { Core } from '../../../wasm/index.ts';
import { InputError } from '../../base/input-error.ts';
import { fromS } from '../../engine/time.ts';
import { Keyring } from '../keys/keyring.ts';
import { SCHEMES } from '../registry.ts';
import { SAMPLE_STREAM, sampleStream } from '../layer/sample-stream.ts';
import type { Scheme } from '../scheme.ts';
import { everyPart, operation, PRIMITIVES, type Work, type WorkParams } from '../work.ts';
import { DEVICES } from './built-in.ts';
import type { Price } from './price.ts';
import { openStream } from '../layer/harness.ts';

/** What a primitive's price is taken to mean where it does not say. */
const USUAL = { modulusBits: 2048, curve: 'P-256' };
/** The papers time their schemes on this many essential bits. */
const USUAL_BITS = 32;

/** All the work that a scheme reports at these parameters, or none if it cannot take them. */
function reportedBy(core: Core, scheme: Scheme, when: WorkParams): Work[] {
  const wanted = Object.entries({ coverage: 'essential', ...when });
  const params = scheme.params.safeParse(
    Object.fromEntries(wanted.filter(([key]) => key in scheme.params.shape)),
  ).data;
  if (!params) return [];
  const bits = Math.min(Math.ceil(Number(when.bits ?? USUAL_BITS)), 8 * SAMPLE_STREAM.maxPayloadBytes);
  const stream = sampleStream({ bits });
  const keys = new Keyring(core, 0, scheme.id, stream.name);
  try {
    const { sender, receiver } = openStream(scheme, params, keys, { stream, endNs: fromS(1) }).protocol
      .operations;
    const path = scheme.path?.(params, keys);
    const onPath = path ? [path.extendWork(0, stream.maxPayloadBytes)] : [];
    return [...sender, ...receiver, ...onPath].flatMap(everyPart);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The forms of the operation that the price holds for, one of each. None if the built-in devices cannot price it. */
export function sampleWork(core: Core, { op, when }: Price): Work[] {
  if (op in PRIMITIVES) {
    const isPriced = DEVICES.some(({ prices }) => prices.some((price) => price.op === op));
    return isPriced ? [operation(op, { ...USUAL, ...when }, [])] : [];
  }
  for (const scheme of SCHEMES.filter(({ priced }) => op in priced)) {
    const works = reportedBy(core, scheme, when).filter((work) => work.op === op);
    const matching = works.filter(({ params }) =>
      Object.keys(when).every((key) => params[key] === when[key]),
    );
    // Some conditions, such as RA's number of factors, follow from the traffic and cannot be asked for.
    const nearest = matching.length > 0 ? matching : works;
    if (nearest.length > 0)
      return nearest.map((work) => ({ ...work, params: { ...work.params, ...when }, count: 1 }));
  }
  return [];
}
