// The network that a run simulates, and how near each of its streams comes to its deadline.
import { groups, min, range, sort } from 'd3-array';
import { duration, number, plural } from '../../base/wording.ts';
import type { Scene } from '../../kinds/scene.ts';
import type { LaneResult } from '../../run/result.ts';
import type { Setup } from '../../run/setup.ts';
import type { Block } from './html.ts';
import { marginInWords, type TextTable } from './tables.ts';

const LANES_PER_TABLE = 5;
/** A station's streams are all listed. The other kinds may have thousands, which differ only by chance. */
const MOST_STREAMS = 64;

function sceneBlocks(scene: Scene): Block[] {
  if (scene.kind === 'bgpsec')
    return [
      `A graph of ${number(scene.ases)} autonomous systems, with ${plural(scene.announcements.length, 'announcement')}.`,
    ];
  if (scene.kind !== 'substation') {
    const { names, bounds, rangeM } = scene;
    const area = `${number(bounds.right - bounds.left)} m by ${number(bounds.top - bounds.bottom)} m`;
    return [`${plural(names.length, 'radio')} with a range of ${number(rangeM)} m, in an area of ${area}.`];
  }
  const { bays, devices, links } = scene;
  const neighbours = (node: number) =>
    links
      .filter(({ ends }) => ends.includes(node))
      .map(
        ({ ends: [a, b], blocked }) => `${devices[a === node ? b : a]!.name}${blocked ? ' (blocked)' : ''}`,
      );
  return [
    `A station of ${plural(bays, 'bay')}, with ${plural(links.length, 'link')}.`,
    {
      caption: 'Devices and links',
      columns: ['device', 'role', 'bay', 'linked to'],
      words: [0, 1, 3],
      rows: devices.map(({ name, role, bay }, node) => [
        name,
        roleInWords(role),
        bay === null ? 'station' : String(bay + 1),
        neighbours(node).join(', '),
      ]),
    },
  ];
}

const roleInWords = (role: string) => role.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** Lanes share a row unless they run on different devices. */
function processorsTable({ plan, lanes }: Setup): TextTable {
  const roles = groups(range(plan.nodes.length), (node) => plan.nodes[node]!.role);
  return {
    caption: 'Processors',
    columns: ['role', 'nodes', 'device profile', 'schemes'],
    words: [0, 1, 2, 3],
    rows: roles.flatMap(([role, nodes]) =>
      groups(lanes, ({ profiles }) => profiles[nodes[0]!]!.name).map(([profile, own]) => [
        roleInWords(role),
        number(nodes.length),
        profile,
        own.length === lanes.length ? 'all' : own.map(({ label }) => label).join(', '),
      ]),
    ),
  };
}

export const networkBlocks = (setup: Setup): Block[] => [
  ...sceneBlocks(setup.plan.scene as Scene),
  processorsTable(setup),
];

export function streamBlocks({ plan, scenario, kind }: Setup, lanes: LaneResult[]): Block[] {
  const { nodes, streams, deadlinesMs } = plan;
  const ofStream = (i: number) => lanes.map((lane) => lane.streams[i]!);
  const all = range(streams.length);
  const isCut = kind.id !== 'substation' && all.length > MOST_STREAMS;
  const tightest = (i: number) => min(ofStream(i), ({ marginUs }) => marginUs) ?? Infinity;
  const shown = isCut ? sort(all, tightest).slice(0, MOST_STREAMS) : all;
  const deadline = (i: number) => duration(1000 * (deadlinesMs?.[i] ?? scenario.deadlineMs));
  const margins = range(0, lanes.length, LANES_PER_TABLE).map((first): TextTable => {
    const own = lanes.slice(first, first + LANES_PER_TABLE);
    return {
      caption: 'Margin to the deadline',
      columns: ['stream', 'deadline', ...own.map(({ label }) => label)],
      rows: shown.map((i) => [
        streams[i]!.name,
        deadline(i),
        ...own.map((lane) => marginInWords(lane.streams[i]!)),
      ]),
    };
  });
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
    ...(kind.id === 'substation' ? [routes] : []),
  ];
}
