// The conformance suite's wire, with the core and every back end loaded.
import { SCHEMES } from '../../sim/auth/registry.ts';
import { wire as wireOn } from '../../sim/features/conformance/wire.ts';
import { loadCore } from '../../wasm/index.ts';

export { every, flipped, payloadOf, withBytes, withPayload } from '../../sim/features/conformance/wire.ts';

export const core = await loadCore();
await Promise.all(SCHEMES.map((scheme) => scheme.load?.()));
export const MS = 1_000_000;

export const wire = (scheme, params, options) => wireOn(core, scheme, params, options);
