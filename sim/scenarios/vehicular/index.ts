import { keyingOf } from '../../auth/scheme.ts';
import { fromMs } from '../../engine/time.ts';
import { checkAttacks } from '../adversary/params.ts';
import type { Attachments } from '../attachments.ts';
import { defineKind, definePlan, type Plan } from '../kind.ts';
import { checkInterventionNodes, checkInterventionTimes, checkWorkload } from '../limits.ts';
import { FEW_NODES, RADIO_TOLERANCE, type MapScene } from '../wireless/air.ts';
import { vehicularTables } from './measures.ts';
import { FLOOD, schema, type Vehicular } from './params.ts';
import { LEADER, planRoad, type RoadMessage, type RoadPlan } from './road.ts';
import { newRoadState, RoadWorld, type RoadEvent, type RoadState } from './world.ts';

/** As if the vehicles were spread evenly over their bounds. */
function expectedDeliveries({ scenario, config, names }: RoadPlan): number {
  const { left, right, bottom, top } = config.movement.bounds;
  const within = (span: number) => Math.min(1, (2 * scenario.rangeM) / span);
  const neighbours = names.length * within(right - left) * within(top - bottom);
  const perS =
    names.length * scenario.beaconsPerS * (1 + neighbours) +
    scenario.commandsPerS * (scenario.commandsTo === 'all' ? names.length : 1);
  return perS * (scenario.warmupS + scenario.durationS);
}

function plan(scenario: Vehicular, attachments: Attachments): Plan {
  const road = planRoad(scenario, attachments);
  const { config, names, streams, notes, roads } = road;
  checkInterventionTimes(scenario);
  checkInterventionNodes(scenario, names.length);
  checkAttacks(scenario, FLOOD);
  checkWorkload(expectedDeliveries(road), 'deliveries');
  const onlyCommands = scenario.beaconsPerS === 0 && scenario.commandsPerS > 0;
  const moves = scenario.movement !== undefined || scenario.road === 'highway' || scenario.road === 'city';
  const crowded = names.length > FEW_NODES || moves;
  const { rangeM, mtuBytes } = scenario;
  return definePlan<RoadState, RoadEvent, RoadMessage>({
    nodes: names.map((name, node) => ({
      name,
      role: node === LEADER ? 'leader' : 'vehicle',
    })),
    streams,
    messageNoun: onlyCommands ? 'command' : 'message',
    tolerance: RADIO_TOLERANCE,
    staleNs: fromMs(scenario.staleMs),
    filledIn: { rateMbps: config.radio.rateMbps },
    replaced:
      scenario.movement === undefined
        ? undefined
        : { by: 'a movement file', keys: ['road', 'vehicles', 'lengthM', 'lanes', 'blocks', 'speedMps'] },
    crowded,
    notes,
    scene: {
      kind: 'vehicular',
      bounds: config.movement.bounds,
      roads,
      rangeM,
      names,
      crowded,
      frameBytes: mtuBytes,
    } satisfies MapScene,
    refuses: (scheme) =>
      keyingOf(scheme) === 'pairwise' && !onlyCommands
        ? 'it needs a key and a tag for each receiver, and a vehicle does not know who will hear its broadcast'
        : undefined,
    newState: () => newRoadState(road),
    world: (state, services) => new RoadWorld(road, state, services),
  });
}

export const vehicular = defineKind({
  id: 'vehicular',
  name: 'Vehicles',
  schema,
  fileKeys: ['movement'],
  plan,
  tables: vehicularTables,
});
