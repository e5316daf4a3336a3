import type { Message } from '../../auth/protocol.ts';
import { number } from '../../base/wording.ts';
import { warningsIn } from '../../formats/file-notes.ts';
import { holding, type Attachments } from '../../run/attachments.ts';
import { checkInterventions } from '../../run/interventions.ts';
import { defineKind, definePlan } from '../../run/kind.ts';
import { nameOf, planBgpsec, type BgpsecPlan } from './plan.ts';
import { metrics, type BgpsecResult } from './measures.ts';
import { schema, USUAL_FLOOD, type Bgpsec } from './params.ts';
import { presets } from './presets.ts';
import { sceneOf } from './scene.ts';
import { keysForGraph, topologyOf } from './topology.ts';
import { CERTIFICATE_FIELD_BYTES } from './wire.ts';
import { harmBeforeChecks, remarks, tables } from './wording.ts';
import { BgpsecWorld, newBgpsecState, type BgpsecEvent, type BgpsecState } from './world.ts';

/** A larger state gets fewer checkpoints. This many routes add one step between them. */
const ROUTES_PER_STEP = { inTables: 200, dumped: 30_000 };

function notesOn({ scenario, graph, announcements, streams, dumps }: BgpsecPlan): string[] {
  const others = graph.asns.length - 1;
  const fewest = Math.min(...announcements.map(({ stream }) => streams[stream]!.receivers.length));
  return [
    fewest < others &&
      `Policy lets one prefix reach only ${number(fewest)} of the ${number(others)} other ASes. The rest are not expected to get it.`,
    dumps.length > 0 &&
      `A dump’s routes are made up, with ${scenario.dumpHops} signers on average out of ${number(scenario.dumpAses)} ASes.`,
    scenario.offlineCore === 'dedicated' &&
      'Routers precompute nothing, so setting offlineCore has no effect.',
  ].filter((note) => note !== false);
}

function plan(scenario: Bgpsec, attachments: Attachments) {
  const { graph, notes } = topologyOf(scenario, attachments);
  const bgpsecPlan = planBgpsec(scenario, graph);
  checkInterventions(scenario, USUAL_FLOOD, bgpsecPlan.streams);
  const updates = (scenario.announcements * graph.edges.length) / 2;
  const dumped = bgpsecPlan.dumps.length * scenario.dumpRoutes;
  const steps = updates / ROUTES_PER_STEP.inTables + dumped / ROUTES_PER_STEP.dumped;
  return definePlan<BgpsecResult, BgpsecState, BgpsecEvent, Message>({
    nodes: graph.asns.map((_, node) => ({ name: nameOf(graph, node), role: 'router' })),
    streams: bgpsecPlan.streams,
    messageNoun: 'route',
    tolerance: 0,
    certificateFieldBytes: CERTIFICATE_FIELD_BYTES,
    signatures: updates + dumped * (scenario.dumpHops + 1),
    checks: (updates + dumped) * scenario.dumpHops,
    signers: graph.asns.length + (bgpsecPlan.dumps.length > 0 ? scenario.dumpAses : 0),
    replaced:
      scenario.topology === undefined ? undefined : { by: 'a file of AS relationships', keys: ['ases'] },
    stepsPerCheckpoint: Math.max(5, Math.round(steps)),
    notes: [...warningsIn(notes), ...notesOn(bgpsecPlan)],
    scene: sceneOf(bgpsecPlan),
    refuses: (scheme) =>
      scheme.path ? undefined : 'every AS on a path adds its own signature, which this scheme cannot do',
    newState: (auth) => newBgpsecState(bgpsecPlan, auth),
    world: (state, services) => new BgpsecWorld(bgpsecPlan, state, services),
  });
}

export const bgpsec = defineKind({
  id: 'bgpsec',
  name: 'BGPsec',
  schema,
  laneKeys: ['verify'],
  rateKey: ({ interventions }) => (interventions.length > 0 ? 'dumpRoutes' : 'announcements'),
  presets,
  files: { topology: 'map of AS relationships' },
  fromFiles: ([file]) => keysForGraph(holding('map of AS relationships', file).graph),
  plan,
  metrics,
  tables,
  harmBeforeChecks,
  remarks,
});
