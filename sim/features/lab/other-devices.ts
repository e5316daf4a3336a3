// Repeats the Lab's run on another device, for the strip under the verdict.
import { modelled } from '../../run/playback.ts';
import type { Result } from '../../run/result.ts';
import { Run } from '../../run/run.ts';
import { prepareRequest, type LabRequest } from './service.ts';

export async function resultOf(request: LabRequest): Promise<Result> {
  const { setup } = await prepareRequest(request);
  return new Run(modelled(setup)).finish().result();
}
