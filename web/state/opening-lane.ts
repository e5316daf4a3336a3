import { schemeById } from '../../sim/auth/registry.ts';
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';

/**
 * The lane that is animated until the user picks one. It is the last whose scheme proves who sent a message,
 * since a group MAC has little to show. A link whose scenario lists its schemes leaves out `lane` to mean the very last.
 */
export function openingLane(lanes: readonly { scheme: string }[], linked?: ScenarioInput): number {
  const signed = lanes.findLastIndex(({ scheme }) => schemeById(scheme).capabilities.proves === 'sender');
  return linked?.schemes === undefined && signed >= 0 ? signed : lanes.length - 1;
}
