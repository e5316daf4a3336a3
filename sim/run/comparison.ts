// Every scheme side by side, on a scenario's first stream and its devices.
import { quote } from '../auth/devices/price-list.ts';
import type { Origin } from '../auth/devices/price.ts';
import { Keyring } from '../auth/keys/keyring.ts';
import { openStream } from '../auth/layer/harness.ts';
import { SCHEMES } from '../auth/registry.ts';
import type { Scheme } from '../auth/scheme.ts';
import { cautionOf, type Caution, type Traits } from '../auth/traits.ts';
import { InputError } from '../base/input-error.ts';
import type { Setup } from './setup.ts';

interface Time {
  us: number;
  origin: Origin;
}

export interface Compared extends Traits {
  id: string;
  caution: Caution | null;
  /** The online time for one message. Null if there is no work, or if the scheme does not fit. */
  sign: Time | null;
  verify: Time | null;
  /** Why it cannot run here. */
  refusal?: string;
}

/** A scheme that is in the run keeps the parameters and devices of its first lane. */
function compare({ scenario, plan, lanes, startMs, endNs }: Setup, scheme: Scheme): Compared {
  const own = lanes.find((lane) => lane.scheme === scheme);
  const { profiles, auth } = own ?? lanes[0]!;
  const params = own?.params ?? scheme.params.parse({});
  const stream = plan.streams[0]!;
  const traits = scheme.traits(params, stream);
  const known = { id: scheme.id, ...traits, caution: cautionOf(traits), sign: null, verify: null };
  const refusal = plan.refuses?.(scheme);
  if (refusal !== undefined) return { ...known, refusal };
  try {
    const keys = new Keyring(auth.core, scenario.seed, scheme.id, stream.name);
    const { operations } = openStream(scheme, params, keys, { stream, startMs, endNs }).protocol;
    const timeOf = (side: 'sender' | 'receiver', node: number): Time | null => {
      const priced = operations[side][0] && quote(profiles[node]!, operations[side][0]);
      return priced ? { us: priced.us, origin: priced.origin } : null;
    };
    return {
      ...known,
      sign: timeOf('sender', stream.sender),
      verify: timeOf('receiver', stream.receivers[0] ?? 0),
    };
  } catch (error) {
    if (error instanceof InputError) return { ...known, refusal: error.message };
    throw error;
  }
}

export const compareSchemes = (setup: Setup): Compared[] => SCHEMES.map((scheme) => compare(setup, scheme));
