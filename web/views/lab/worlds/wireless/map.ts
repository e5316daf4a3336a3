// The parts of a map that both wireless worlds draw.
import { number } from '../../../../../sim/base/wording.ts';
import type { MapScene } from '../../../../../sim/kinds/wireless/channel-monitor.ts';
import { drawAdversary, drawTag } from '../adversary.ts';
import { between, Pen, type CanvasPoint } from '../pen.ts';
import { begun, type EventOf } from '../events.ts';
import { statuses } from '../status.ts';
import type { Moment, Target } from '../world-view.ts';
import { project, type Projection } from './projection.ts';

/** On a crowded map, a flash lasts this share of `lingerNs`. */
const FLASH = 0.35;
/** Only so many of the latest broadcasts show their range, or the rings would hide the map. */
const MOST_RINGS = 6;
const MOST_FLASHES = 400;
const CAPTION = { width: 88, height: 30, gap: 8 };

interface MapPicture {
  pen: Pen;
  scene: MapScene;
  moment: Moment;
  projection: Projection;
  /** The nodes that are on the map at the playhead. */
  nodes: Map<number, EventOf<'node'> & { at: CanvasPoint }>;
}

export function mapPicture(context: CanvasRenderingContext2D, scene: MapScene, moment: Moment): MapPicture {
  const projection = project(scene, moment.width, moment.height);
  const nodes: MapPicture['nodes'] = new Map();
  for (const event of begun(moment, 'node')) {
    const goneS = (moment.time - event.from) / 1e9;
    const at = projection.toCanvas({ x: event.x + event.vx * goneS, y: event.y + event.vy * goneS });
    if (event.state === 'absent') nodes.delete(event.node);
    else nodes.set(event.node, Object.assign(event, { at }));
  }
  return { pen: new Pen(context, moment.smallestText), scene, moment, projection, nodes };
}

export function drawRoads({
  pen,
  scene: { roads, bounds },
  projection,
  moment: { palette },
}: MapPicture): void {
  if (projection.rows.length > 1) {
    projection.rows.forEach(([from, to], row) => {
      const { x, y } = projection.toCanvas({ x: from, y: bounds.top }, row);
      const span = `${number(Math.round(from - bounds.left))} to ${number(Math.round(to - bounds.left))} m`;
      pen.text(span, { x, y: y - 8 }, { color: palette.muted, size: 10, align: 'left' });
    });
  }
  for (const { x1, y1, x2, y2, widthM, lanes } of roads) {
    projection.rows.forEach(([from, to], row) => {
      const along = (y: number) =>
        [
          projection.toCanvas({ x: Math.max(from, x1), y: y1 + y }, row),
          projection.toCanvas({ x: Math.min(to, x2), y: y2 + y }, row),
        ] as const;
      const laneWidth = (widthM * projection.pixelsPerMAcross) / lanes;
      pen.line(
        ...along(0),
        palette.inset,
        Math.max(y1 === y2 && roads.length === 1 ? 22 : 7, laneWidth * lanes),
      );
      for (let lane = 1; lane < lanes && laneWidth > 6; lane++)
        pen.line(...along(widthM * (lane / lanes - 0.5)), palette['strong-line'], 0.75, [6, 8]);
    });
  }
}

/** Draws a unicast frame as a dot along its link, and a broadcast as a ring around its sender. */
export function drawFrames({ pen, scene, projection, nodes, moment }: MapPicture): Target[] {
  const { time, palette } = moment;
  const glowNs = FLASH * moment.lingerNs;
  const frames = begun(moment, 'air')
    .filter(({ until }) => time < until + glowNs)
    .slice(-MOST_FLASHES);
  const targets: Target[] = [];
  frames.forEach(({ node, to, carries, about, from, until }, i) => {
    const sender = nodes.get(node)?.at;
    if (!sender) return;
    const color =
      carries === 'routing'
        ? palette.muted
        : about?.attack || about?.title === 'brake warning'
          ? palette.bad
          : palette.lane;
    const age = (time - from) / (until + glowNs - from);
    const receiver = to === null ? undefined : nodes.get(to)?.at;
    if (receiver) {
      const at = between(sender, receiver, scene.crowded ? age : Math.min(1, (time - from) / (until - from)));
      if (!scene.crowded && time >= until) return;
      pen.disc(at, carries === 'data' ? 4 : 2.5, color);
      if (about) targets.push({ x: at.x, y: at.y, width: 12, height: 12, about });
      return;
    }
    const isWarning = color === palette.bad;
    const showsRange =
      projection.rows.length === 1 && scene.crowded && (isWarning || i >= frames.length - MOST_RINGS);
    const radius = showsRange ? scene.rangeM * projection.pixelsPerM : isWarning ? 44 : 16;
    pen.faded((showsRange && !isWarning ? 0.45 : 0.8) * (1 - age), () =>
      pen.ring(sender, 4 + age * (radius - 4), color, isWarning ? 2.5 : 1.25),
    );
  });
  return targets;
}

/** Draws each node's name and status, unless the map is crowded. They alternate above and below the nodes. */
export function drawCaptions({ pen, scene: { names, crowded }, nodes, moment }: MapPicture): Target[] {
  if (crowded) return [];
  const { palette, width } = moment;
  const statusByNode = statuses(moment);
  // Until the new trace arrives, the nodes are those of the previous run, which may have had more.
  const captions = [...nodes]
    .filter(([node]) => node < names.length)
    .map(([node, { at }]) => ({ node, x: at.x, y: at.y + (node % 2 ? 26 : -42) }));
  return captions.flatMap(({ node, x, y }) => {
    const status = statusByNode.get(node);
    const beside = captions.filter((other) => other.node !== node && Math.abs(other.y - y) < CAPTION.height);
    const room = Math.min(
      CAPTION.width,
      2 * x,
      2 * (width - x),
      ...beside.map((other) => Math.abs(other.x - x) - CAPTION.gap),
    );
    const name = names[node]!;
    pen.text(
      [name, name.split(' ').at(-1)!],
      { x, y },
      { color: palette.ink, weight: 600, room, halo: palette.card },
    );
    pen.text(
      status?.wordings ?? 'idle',
      { x, y: y + 15 },
      { color: palette[status?.tone ?? 'muted'], room, halo: palette.card },
    );
    return status ? [{ x, y: y + 8, width: room, height: CAPTION.height, about: status.about }] : [];
  });
}

/** Labels the adversary and the nodes that it has deceived. A label goes on the side that has no caption. */
export function drawTags({ pen, scene, nodes, moment }: MapPicture, text: string, deceived: number[]): void {
  const rise = (node: number, usual: number) => (scene.crowded ? usual : node % 2 ? 20 : -20);
  for (const node of deceived) {
    const at = nodes.get(node)?.at;
    if (at) drawTag(pen, text, at, rise(node, -20), moment);
  }
  drawAdversary(
    pen,
    moment,
    (node) => nodes.get(node)?.at,
    (node) => rise(node, 18),
  );
}

/** Draws a scale bar, and the first of the hints that fits beside it. */
export function drawKey(
  { pen, projection: { scaleM, pixelsPerM }, moment }: MapPicture,
  hints: string[],
): void {
  const { height, width, palette } = moment;
  const y = height - 8;
  const end = { x: 1 + scaleM * pixelsPerM, y };
  pen.line({ x: 1, y }, end, palette.muted, 2);
  pen.text(`${number(scaleM)} m`, { x: end.x + 5, y }, { color: palette.muted, size: 11, align: 'left' });
  pen.text(
    hints,
    { x: width, y },
    { color: palette.muted, size: 11, align: 'right', room: width - end.x - 60 },
  );
}
