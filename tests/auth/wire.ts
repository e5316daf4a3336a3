// The conformance suite's sender and two receivers, with the core and every back end loaded.
import { SCHEMES } from '../../sim/auth/registry.ts';
import { sendTraffic } from '../../sim/features/conformance/subject.ts';
import { loadCore } from '../../wasm/index.ts';

export { payloadOf } from '../../sim/auth/layer/sample-stream.ts';
export { every, flipped, withBytes, withPayload } from '../../sim/features/conformance/subject.ts';

export const core = await loadCore();
await Promise.all(SCHEMES.map((scheme) => scheme.load?.()));
export const MS = 1_000_000;

/** `verdicts` are those of the first receiver. */
export const wire = (scheme, params = {}, options = {}, coreInUse = core) => ({
  play(times, payload) {
    const subject = { core: coreInUse, scheme, params: scheme.params.parse(params) };
    const played = sendTraffic(subject, times, { ...options, payload });
    return { ...played, verdicts: played.at(1).map(({ result, cause }) => cause ?? result) };
  },
});
