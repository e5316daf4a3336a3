import { keyingOf } from '../../auth/scheme.ts';
import { fromMs } from '../../engine/time.ts';
import type { Attachments } from '../../run/attachments.ts';
import { checkInterventions } from '../../run/interventions.ts';
import { defineKind, definePlan } from '../../run/kind.ts';
import { checkWorkload } from '../../run/limits.ts';
import { FEW_NODES, RADIO_TOLERANCE, type MapScene } from '../wireless/channel-monitor.ts';
import { holdsVehicles, keysForTrace } from '../wireless/traces.ts';
import { metrics, tables, type VehicularResult } from './measures.ts';
import { FLOOD, schema, type Vehicular } from './params.ts';
import { postQuantumRemarks } from './post-quantum.ts';
import { presets } from './presets.ts';
import { LEADER, planRoad, type RoadMessage, type RoadPlan } from './road.ts';
import { segmentationRemarks, waitErrorUs } from './sidelink.ts';
import { newRoadState, RoadWorld, type RoadEvent, type RoadState } from './world.ts';

/** A busy channel carries about this many frames. */
const MOST_FRAMES_PER_S = 2000;

/** Estimates the size of a run, as if the vehicles were spread evenly over their bounds. */
function loadOf({ scenario, movement, names, streams }: RoadPlan) {
  const { left, right, bottom, top } = movement.bounds;
  const within = (span: number) => Math.min(1, (2 * scenario.rangeM) / span);
  const neighbours = names.length * within(right - left) * within(top - bottom);
  const perS =
    (names.length * scenario.beaconsPerS + scenario.brakesPerS) * (1 + neighbours) +
    scenario.commandsPerS * (scenario.commandsTo === 'all' ? names.length : 1);
  const trafficS = scenario.warmupS + scenario.durationS;
  const deliveries = perS * trafficS;
  // Oncoming traffic renews a vehicle's neighbours each time it has driven its range.
  const met = Math.min(names.length, neighbours * (1 + (scenario.speedMps * trafficS) / scenario.rangeM));
  const heardPerS = Math.min(perS / names.length, MOST_FRAMES_PER_S);
  const queued = Math.min(scenario.queueMessages, heardPerS * Math.min(trafficS, scenario.staleMs / 1000));
  const senders = Math.min(
    streams.length,
    names.length * Math.sign(scenario.beaconsPerS) + 1 + scenario.brakesPerS * trafficS,
  );
  return {
    deliveries,
    signatures:
      (names.length * scenario.beaconsPerS + scenario.brakesPerS + scenario.commandsPerS) * trafficS,
    senders,
    crowd: { pairs: Math.min(deliveries, senders * met), waiting: names.length * queued },
  };
}

function plan(scenario: Vehicular, attachments: Attachments) {
  const road = planRoad(scenario, attachments);
  const { movement, names, streams, notes, roads } = road;
  checkInterventions(scenario, FLOOD, streams, names.length);
  const { deliveries, signatures, senders, crowd } = loadOf(road);
  checkWorkload(deliveries, 'deliveries');
  const onlyCommands = scenario.beaconsPerS === 0 && scenario.commandsPerS > 0;
  const moves = scenario.movement !== undefined || ['highway', 'ring', 'city'].includes(scenario.road);
  const crowded = names.length > FEW_NODES || moves;
  const { rangeM, mtuBytes } = scenario;
  return definePlan<VehicularResult, RoadState, RoadEvent, RoadMessage>({
    nodes: names.map((name, node) => ({ name, role: node === LEADER ? 'leader' : 'vehicle' })),
    streams,
    messageNoun: onlyCommands ? 'command' : 'message',
    tolerance: RADIO_TOLERANCE,
    signatures,
    signers: senders,
    latencyErrorUs: road.radio.grid && waitErrorUs(scenario, scenario.beaconsPerS > 0 ? names.length : 1),
    staleNs: fromMs(scenario.staleMs),
    certificateFieldBytes: scenario.certificateFieldBytes,
    filledIn: { rateMbps: road.rateMbps },
    replaced:
      scenario.movement === undefined
        ? undefined
        : { by: 'a movement file', keys: ['road', 'vehicles', 'lengthM', 'lanes', 'blocks', 'speedMps'] },
    crowded,
    crowd,
    notes,
    scene: {
      kind: 'vehicular',
      bounds: movement.bounds,
      roads,
      rangeM,
      names,
      crowded,
      frameBytes: road.radio.grid?.roomBytes ?? mtuBytes,
      grid: road.radio.grid,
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
  laneKeys: ['certificateFragments'],
  rateKey: ({ commandsPerS }) => (commandsPerS ? 'commandsPerS' : 'beaconsPerS'),
  presets,
  files: { movement: 'movement trace' },
  startsFrom: holdsVehicles,
  fromFiles: keysForTrace,
  plan,
  metrics,
  tables,
  remarks: (lanes) => [...postQuantumRemarks(lanes), ...segmentationRemarks(lanes)],
});
