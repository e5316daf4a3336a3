import type { Scheme } from '../../auth/scheme.ts';
import { KeyError } from '../../base/input-error.ts';
import { sum } from '../../base/math.ts';
import { isAttack } from '../../run/adversary/params.ts';
import type { Attachments } from '../../run/attachments.ts';
import { checkInterventions } from '../../run/interventions.ts';
import { defineKind, definePlan } from '../../run/kind.ts';
import { checkWorkload } from '../../run/limits.ts';
import { FEW_NODES, RADIO_TOLERANCE, type MapScene } from '../wireless/channel-monitor.ts';
import { holdsVehicles, keysForTrace } from '../wireless/traces.ts';
import { planAdhoc, type FlowMessage } from './plan.ts';
import { metrics, tables, type AdhocResult } from './measures.ts';
import { FLOOD, schema, type Adhoc } from './params.ts';
import { presets } from './presets.ts';
import { AdhocWorld, newAdhocState, type AdhocEvent, type AdhocState } from './world.ts';

const GENERATED_MOVEMENT = [
  'layout',
  'nodes',
  'areaM',
  'minSpeedMps',
  'maxSpeedMps',
  'pauseS',
  'start',
  'hops',
  'senders',
  'spacingM',
];
const IP_AND_UDP_BYTES = 28;
/** No bulk flow can reach this rate on any of the radios. */
const MOST_PACKETS_PER_S = 5000;

function checkPlaces({ interventions }: Adhoc): void {
  interventions.forEach((intervention, i) => {
    if (intervention.node === undefined && !isAttack(intervention))
      throw new KeyError(['interventions', i, 'node'], 'is missing');
    for (const key of ['xM', 'yM'] as const) {
      const moves = intervention.kind === 'move';
      if (moves === (intervention[key] === undefined)) {
        throw new KeyError(
          ['interventions', i, key],
          moves ? 'is missing' : `only move takes a place, not ${intervention.kind}`,
        );
      }
    }
  });
}

function refusal(
  { protocol, relaysVerify, layout, hops, movement }: Adhoc,
  scheme: Scheme,
): string | undefined {
  if (protocol === 'path' && !scheme.path)
    return 'on a path every relay adds its own signature, which this scheme cannot do';
  const hasRelays = movement !== undefined || layout === 'waypoint' || (layout === 'line' && hops > 1);
  return scheme.capabilities.disclosesKeys && relaysVerify && hasRelays
    ? 'a relay can verify only once the key is public, and then the next node must refuse the packet; turn relaysVerify off'
    : undefined;
}

/** Estimates what is signed and checked. On a path, each node that verifies checks every hop so far. */
function signingOf(
  { protocol, layout, hops: inLine, signEvery, relaysVerify }: Adhoc,
  nodes: number,
  packets: number,
) {
  const signed = packets / signEvery;
  if (protocol !== 'path') return { signatures: signed };
  const hops = layout === 'line' ? inLine : Math.sqrt(nodes) / 2;
  return {
    signatures: signed * hops,
    checks: signed * hops * (relaysVerify ? (hops + 1) / 2 : 1),
    signers: nodes,
  };
}

function plan(scenario: Adhoc, attachments: Attachments) {
  const adhocPlan = planAdhoc(scenario, attachments);
  const { movement, names, streams, flows, notes } = adhocPlan;
  checkInterventions(scenario, FLOOD, streams, names.length);
  checkPlaces(scenario);
  const packetsPerS = scenario.traffic === 'bulk' ? MOST_PACKETS_PER_S : adhocPlan.packetsPerS;
  const packets = sum(flows.map(({ from, until }) => (packetsPerS * (until - from)) / 1e9));
  checkWorkload(packets, 'deliveries');
  const crowded =
    names.length > FEW_NODES || scenario.movement !== undefined || scenario.layout === 'waypoint';
  const frameBytes = scenario.mtuBytes - IP_AND_UDP_BYTES;
  return definePlan<AdhocResult, AdhocState, AdhocEvent, FlowMessage>({
    nodes: names.map((name) => ({ name, role: 'node' })),
    streams,
    messageNoun: 'packet',
    tolerance: RADIO_TOLERANCE,
    ...signingOf(scenario, names.length, packets),
    filledIn: { rateMbps: adhocPlan.rateMbps },
    replaced:
      scenario.movement === undefined ? undefined : { by: 'a movement file', keys: GENERATED_MOVEMENT },
    crowded,
    notes,
    scene: {
      kind: 'adhoc',
      bounds: movement.bounds,
      roads: [],
      rangeM: scenario.rangeM,
      names,
      crowded,
      frameBytes,
    } satisfies MapScene,
    refuses: (scheme) => refusal(scenario, scheme),
    newState: () => newAdhocState(adhocPlan),
    world: (state, services) => new AdhocWorld(adhocPlan, state, services),
  });
}

export const adhoc = defineKind({
  id: 'adhoc',
  name: 'Ad hoc',
  schema,
  rateKey: () => 'packetsPerS',
  presets,
  files: { movement: 'movement trace' },
  startsFrom: (file) => !holdsVehicles(file),
  fromFiles: keysForTrace,
  plan,
  metrics,
  tables,
});
