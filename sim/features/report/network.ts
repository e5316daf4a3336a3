// The network that a run simulates, and how near each of its streams comes to its deadline.
import { groups, min, range, sort } from 'd3-array';
import { describeHardware, type HardwareDescription } from '../../auth/devices/hardware.ts';
import { duration, number, percent, plural } from '../../base/wording.ts';
import { lanesOfKind } from '../../kinds/index.ts';
import type { Scene } from '../../kinds/scene.ts';
import type { StationLink } from '../../kinds/substation/cabling.ts';
import type { StationScene } from '../../kinds/substation/station.ts';
import type { LaneResult, Result } from '../../run/result.ts';
import type { Setup } from '../../run/setup.ts';
import { inWords } from './assumptions.ts';
import type { Block } from './html.ts';
import { stationDiagram } from './station-diagram.ts';
import { marginInWords, type TextTable } from './tables.ts';

const LANES_PER_TABLE = 5;
/** A station's streams are all listed. The other kinds may have thousands, which differ only by chance. */
const MOST_STREAMS = 64;

const REDUNDANCY = { none: 'without redundancy', prp: 'on the two LANs of PRP', hsr: 'in an HSR ring' };

/** A table with a column for each lane after its own. Many lanes take several tables. */
const withLaneColumns = <Lane extends LaneResult>(
  table: TextTable,
  lanes: Lane[],
  cell: (lane: Lane, row: number) => string,
): TextTable[] =>
  range(0, lanes.length, LANES_PER_TABLE).map((first) => {
    const own = lanes.slice(first, first + LANES_PER_TABLE);
    return {
      ...table,
      columns: [...table.columns, ...own.map(({ label }) => label)],
      rows: table.rows.map((cells, row) => [...cells, ...own.map((lane) => cell(lane, row))]),
    };
  });

function linkState({ blocked, opensAt, failsAt }: StationLink): string {
  const blocking = opensAt === undefined ? 'blocked' : `blocked until ${duration(opensAt / 1e3)}`;
  const states = [
    ...(blocked ? [blocking] : []),
    ...(failsAt === undefined ? [] : [`fails at ${duration(failsAt / 1e3)}`]),
  ];
  return states.join(', ') || 'up';
}

function stationBlocks(scene: StationScene, result: Result): Block[] {
  const { bays, devices, links, redundancy } = scene;
  const lanes = lanesOfKind(result, 'substation');
  const diagram = stationDiagram(scene);
  const caption = [
    devices.some(({ role }) => role === 'switch') && 'Switches are grey.',
    links.some(({ blocked }) => blocked) && 'A dashed link is blocked at the start.',
    links.some(({ failsAt }) => failsAt !== undefined) && 'A thick red link fails.',
  ]
    .filter(Boolean)
    .join(' ');
  const linkTable = {
    caption: 'Links, and the share of each one’s capacity that is offered to it',
    columns: ['link', 'state'],
    words: [0, 1],
    rows: links.map((link) => [link.name, linkState(link)]),
  };
  const deviceTable = {
    caption: 'Devices, and the load that authentication puts on each',
    columns: ['device', 'role', 'bay'],
    words: [0, 1],
    rows: devices
      .filter(({ role }) => role !== 'switch')
      .map(({ name, role, bay }) => [name, roleInWords(role), bay === null ? 'station' : String(bay + 1)]),
  };
  return [
    `A station of ${plural(bays, 'bay')} and ${plural(links.length, 'link')}, ${REDUNDANCY[redundancy]}.`,
    diagram ? { diagram, caption } : '',
    ...withLaneColumns(linkTable, lanes, (lane, i) => percent(lane.links[i]!.load, 1)),
    ...withLaneColumns(deviceTable, lanes, (lane, i) => percent(lane.processorLoads[i]!.load, 1)),
  ];
}

function sceneBlocks(scene: Scene, result: Result): Block[] {
  if (scene.kind === 'substation') return stationBlocks(scene, result);
  if (scene.kind === 'bgpsec') {
    const announcements = plural(scene.announcements.length, 'announcement');
    return [`A graph of ${number(scene.ases)} autonomous systems, with ${announcements}.`];
  }
  const { names, bounds, rangeM, grid } = scene;
  const sides = [bounds.right - bounds.left, bounds.top - bounds.bottom].filter((metres) => metres > 0);
  const extent = sides.map((metres) => `${number(metres)} m`).join(' by ') || '0 m';
  const radios = grid
    ? `${plural(names.length, 'LTE-V2X radio')} whose messages are meant for all within`
    : `${plural(names.length, 'radio')} with a range of`;
  return [`${radios} ${number(rangeM)} m, spread over ${extent}.`];
}

function enginesInWords({ engines }: HardwareDescription): string {
  const described = engines.map(({ name, ops, ...limits }) => {
    const own = inWords(limits);
    return `${name}${own && ` (${own})`}: ${ops.join(', ')}`;
  });
  return described.join('; ') || 'none';
}

const roleInWords = (role: string) => role.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** Lanes share a row unless they run on different devices. */
function processorsTable({ plan, lanes }: Setup): TextTable {
  const roles = groups(range(plan.nodes.length), (node) => plan.nodes[node]!.role);
  return {
    caption: 'Processors',
    columns: ['role', 'nodes', 'device profile', 'cores', 'engines', 'schemes'],
    words: [0, 2, 4, 5],
    rows: roles.flatMap(([role, nodes]) => {
      const described = lanes.map(({ label, profiles }) => {
        const hardware = describeHardware(profiles[nodes[0]!]!);
        return { label, cells: [hardware.device, String(hardware.cores), enginesInWords(hardware)] };
      });
      return groups(described, ({ cells }) => cells.join()).map(([, own]) => [
        roleInWords(role),
        number(nodes.length),
        ...own[0]!.cells,
        own.length === lanes.length ? 'all' : own.map(({ label }) => label).join(', '),
      ]);
    }),
  };
}

export const networkBlocks = (setup: Setup, result: Result): Block[] => [
  ...sceneBlocks(setup.plan.scene as Scene, result),
  processorsTable(setup),
];

export function streamBlocks({ plan, scenario, kind }: Setup, lanes: LaneResult[]): Block[] {
  const { nodes, streams, deadlinesMs } = plan;
  const ofStream = (i: number) => lanes.map((lane) => lane.streams[i]!);
  const isStation = kind.id === 'substation';
  const all = range(streams.length).filter(
    (i) => isStation || ofStream(i).some(({ expected }) => expected > 0),
  );
  const isCut = !isStation && all.length > MOST_STREAMS;
  const tightest = (i: number) => min(ofStream(i), ({ marginUs }) => marginUs) ?? Infinity;
  const shown = isCut ? sort(all, tightest).slice(0, MOST_STREAMS) : all;
  const deadline = (i: number) => duration(1000 * (deadlinesMs?.[i] ?? scenario.deadlineMs));
  const margins = withLaneColumns(
    {
      caption: 'Margin to the deadline',
      columns: ['stream', 'deadline'],
      rows: shown.map((i) => [streams[i]!.name, deadline(i)]),
    },
    lanes,
    (lane, row) => marginInWords(lane.streams[shown[row]!]!),
  );
  const routes: TextTable = {
    caption: 'Publishers and subscribers',
    columns: ['stream', 'publisher', 'subscribers', 'messages'],
    words: [0, 1, 2],
    rows: shown.map((i) => {
      const { name, sender, receivers, hasAssumedReceivers } = streams[i]!;
      const names = receivers.map((node) => nodes[node]!.name).join(', ') || 'none';
      return [
        name,
        nodes[sender]!.name,
        hasAssumedReceivers ? `${names} (assumed)` : names,
        number(lanes[0]!.streams[i]!.sent),
      ];
    }),
  };
  return [
    'A margin is the deadline less the worst latency of a verified delivery. A delivery that is late or never verified counts as missed, and a dash means that none was verified.',
    isCut
      ? `These are the ${MOST_STREAMS} streams with the least margin. The result in JSON has all ${number(all.length)}.`
      : '',
    ...margins,
    ...(isStation ? [routes] : []),
  ];
}
