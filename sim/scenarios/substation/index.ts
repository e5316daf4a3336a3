import { KeyError, under } from '../../engine/input-error.ts';
import { fromUs } from '../../engine/time.ts';
import { backgroundGapNs, buildLan, type LanSettings } from '../../net/ethernet/ethernet.ts';
import { checkAttacks } from '../adversary/params.ts';
import { holding, type Attachments } from '../attachments.ts';
import { defineKind, definePlan, type Plan } from '../kind.ts';
import { checkInterventionTimes, checkWorkload } from '../limits.ts';
import { baysOf, capturedSources, captureNotes } from './captured-sources.ts';
import { frames, roomInFrame } from './framing.ts';
import { generatedSources } from './generated-sources.ts';
import { FLOOD, schema, type Substation } from './params.ts';
import type { StationMessage } from './publishers.ts';
import { buildStation, type StationScene } from './station.ts';
import { eventsTable } from './subscribers.ts';
import { newStationState, StationWorld, type StationEvent, type StationState } from './world.ts';

const NS_PER_CABLE_M = 5;
const GENERATED_TRAFFIC = [
  'bays',
  'goose',
  'faultsPerS',
  'faultMs',
  'burstMs',
  'heartbeatMs',
  'mergingUnits',
  'samplesPerS',
  'priority',
];

function trafficOf(scenario: Substation, attachments: Attachments) {
  const { capture: name, bays, goose, mergingUnits } = scenario;
  if (name !== undefined) {
    return under(['capture'], () => {
      const { capture } = holding('capture', attachments.get(name)!);
      return {
        bays: baysOf(capture),
        sources: capturedSources(scenario, capture),
        notes: captureNotes(scenario, capture),
      };
    });
  }
  if (goose && bays < 2)
    throw new KeyError(['bays'], 'GOOSE needs a second bay to go to; add one, or turn goose off');
  if (!goose && mergingUnits === 0)
    throw new KeyError(['goose'], 'with no GOOSE and no mergingUnits, nothing is sent');
  return { bays, sources: generatedSources(scenario), notes: [] };
}

const lanSettings = (scenario: Substation): LanSettings => ({
  linkMbps: scenario.linkMbps,
  propagationNs: Math.round(NS_PER_CABLE_M * scenario.cableM),
  switchDelayNs: fromUs(scenario.switchDelayUs),
  stackDelayNs: fromUs(scenario.stackDelayUs),
  bufferBytes: 1000 * scenario.bufferKB,
  loss: scenario.lossPercent / 100,
  flood: scenario.multicast === 'flooded',
  background: {
    load: scenario.backgroundPercent / 100,
    bytes: scenario.backgroundBytes,
    priority: scenario.backgroundPriority,
  },
});

function checkInterventions({ interventions, capture }: Substation, bays: number): void {
  interventions.forEach(({ kind, bay = 1 }, i) => {
    const fault = (key: string, text: string) => new KeyError(['interventions', i, key], text);
    if (bay > bays) throw fault('bay', `there is no bay ${bay}; the station has ${bays}`);
    if (kind === 'trip' && capture !== undefined)
      throw fault('kind', 'a capture replays as it is, so it cannot be tripped');
  });
}

function plan(scenario: Substation, attachments: Attachments): Plan {
  const { bays, sources, notes } = trafficOf(scenario, attachments);
  checkInterventionTimes(scenario);
  checkInterventions(scenario, bays);
  checkAttacks(scenario, FLOOD);
  const { devices, streams, topology, links } = buildStation(scenario, bays, sources);
  const lan = buildLan(topology, lanSettings(scenario));
  checkWorkload(
    sources.reduce((sum, { messages }, i) => sum + messages * streams[i]!.receivers.length, 0),
    'deliveries',
  );
  checkWorkload(
    ((scenario.warmupS + scenario.durationS + scenario.drainS) * 1e9 * lan.ports.length) /
      backgroundGapNs(lan),
    'background frames',
  );

  const scene: StationScene = {
    kind: 'substation',
    bays,
    devices,
    links,
    frameBytes: roomInFrame(scenario.mtuBytes),
    generated: scenario.capture === undefined,
  };
  const station = { scenario, scene, sources, streams, lan };
  const kinds = new Set(sources.map(({ addressing }) => addressing.kind));
  return definePlan<StationState, StationEvent, StationMessage>({
    nodes: devices.slice(0, topology.hosts),
    streams,
    messageNoun: !kinds.has('goose')
      ? 'sample'
      : kinds.has('sv') || !scene.generated || scenario.faultsPerS === 0
        ? 'message'
        : 'trip',
    tolerance: 0,
    filledIn: { bays },
    replaced: scene.generated ? undefined : { by: 'a capture', keys: GENERATED_TRAFFIC },
    notes,
    scene,
    newState: () => newStationState(station),
    world: (state, services) => new StationWorld(station, state, services),
    capture(sent, sequence, lane) {
      const { addressing } = sources['note' in sent ? sent.stream : sent.message.stream]!;
      const to = lane === undefined ? addressing : { ...addressing, vlanId: lane + 1 };
      return { delayNs: lan.stackDelayNs, frames: frames(sent, sequence, scenario.mtuBytes, to) };
    },
  });
}

export const substation = defineKind({
  id: 'substation',
  name: 'Substation',
  schema,
  fileKeys: ['capture'],
  plan,
  tables: (lanes) => [eventsTable(lanes)],
});
