import type { StationScene } from '../../../../../sim/kinds/substation/station.ts';
import { drawAdversary } from '../adversary.ts';
import { flagged, recent } from '../events.ts';
import { Pen, type CanvasPoint } from '../pen.ts';
import { statuses } from '../status.ts';
import type { Moment, Palette, Target } from '../world-view.ts';
import { layOut, type StationLayout } from '../../../../../sim/features/lab/station-layout.ts';
import { along, drawLinks, partOf, pathOf } from './links.ts';

/** In a narrower box a relay's number needs the margins too, and a switch goes without. */
const NARROW_DEVICE = 20;

const bolt = ({ x, y }: CanvasPoint) => new Path2D(`M${x + 3} ${y - 11}l-9 13h5l-2 9l9-14h-5z`);

function drawPowerSystem(pen: Pen, scene: StationScene, layout: StationLayout, moment: Moment): void {
  const { palette, width } = moment;
  const { breakers, busbarY, bayWidth } = layout;
  const open = flagged(moment, 'breaker-open');
  const falselyTripped = new Set(recent(moment, 'effect').map(({ node }) => scene.devices[node]!.bay));
  const faults = flagged(moment, 'fault');
  scene.devices.forEach(({ role, bay }, node) => {
    if (role === 'switch' || bay === null) return;
    const { x, y, height } = layout.devices[node]!;
    pen.line({ x, y: y + height / 2 }, breakers[bay]!, palette['strong-line'], 1.5, [3, 3]);
  });
  pen.line({ x: 12, y: busbarY }, { x: width - 12, y: busbarY }, palette.ink, 3);
  pen.text('busbar', { x: 12, y: busbarY + 16 }, { color: palette.muted, align: 'left' });
  breakers.forEach((breaker, bay) => {
    const { x, y } = breaker;
    const isOpen = open.has(bay);
    pen.line(breaker, { x, y: busbarY }, palette.ink, 2);
    const ink = falselyTripped.has(bay) ? palette.bad : palette.ink;
    pen.box(breaker, 3, isOpen ? palette.card : ink, ink, 2);
    const style = {
      color: isOpen ? ink : palette.muted,
      weight: isOpen ? 600 : 400,
      room: bayWidth / 2 - 17,
    };
    pen.text(isOpen ? 'open' : 'closed', { x: x + 17, y }, { ...style, align: 'left' });
    if (faults.has(bay))
      pen.fill(bolt({ x: x - Math.min(14, bayWidth / 3), y: (y + busbarY) / 2 + 5 }), palette.bad);
  });
}

const hopColor = (attacked: boolean, palette: Palette) => (attacked ? palette.bad : palette.lane);

function drawTraffic(
  pen: Pen,
  { links }: StationScene,
  { cables }: StationLayout,
  { events, time, lingerNs, palette, width }: Moment,
): Target[] {
  const hops = events
    .filter((event) => event.type === 'hop')
    .filter(({ from, until }) => from <= time && time < until + lingerNs);
  const cableFrom = (node: number, link = 0) =>
    links[link]!.ends[0] === node ? cables[link]! : cables[link]!.toReversed();
  const latest = new Map(hops.map((hop) => [`${hop.node} ${hop.link!}`, hop]));
  for (const { node, link, from, until, about } of latest.values()) {
    const trail = pathOf(partOf(cableFrom(node, link), (time - from) / (until - from)));
    const color = hopColor(about?.attack !== undefined, palette);
    pen.faded(0.8 * Math.min(1, 1 - (time - until) / lingerNs), () => pen.stroke(trail, color, 2.5));
  }

  const moving = hops
    .filter(({ until }) => time < until)
    .map((hop) => ({
      ...hop,
      at: along(cableFrom(hop.node, hop.link), (time - hop.from) / (hop.until - hop.from)),
    }))
    .sort((a, b) => b.at.x - a.at.x);
  return moving.flatMap(({ at, about, frames }, i) => {
    const color = hopColor(about?.attack !== undefined, palette);
    pen.box(
      { ...at, width: 14, height: 10 },
      2.5,
      about ? color : palette.card,
      about ? palette.card : color,
      1.5,
    );
    // Only the rightmost is labelled, since nothing else is in the way there.
    const label = about?.attack ?? (about ? frames > 1 && `${frames} frames` : 'key material');
    if (label && i === 0) {
      pen.text(
        label,
        { x: at.x + 12, y: at.y },
        { color, align: 'left', weight: 500, halo: palette.card, room: width - at.x - 12 },
      );
    }
    return about ? [{ ...at, width: 26, height: 26, about }] : [];
  });
}

function drawDevices(pen: Pen, scene: StationScene, layout: StationLayout, moment: Moment): Target[] {
  const { palette } = moment;
  const statusByNode = statuses(moment);
  return scene.devices.flatMap(({ name, role }, node) => {
    const box = layout.devices[node]!;
    const { x, y, width, height } = box;
    const names = [name, name.split(' ').at(-1)!];
    const room = width < NARROW_DEVICE ? width + 1 : width - Math.min(8, width / 8);
    if (role === 'switch') {
      pen.box(box, 6, palette.inset, palette['strong-line']);
      if (width >= NARROW_DEVICE) pen.text(names, box, { color: palette.muted, room });
      return [];
    }
    const status = statusByNode.get(node);
    pen.box(
      box,
      Math.min(7, width / 4),
      palette.card,
      status ? palette[status.tone] : palette['strong-line'],
      status ? 1.75 : 1,
    );
    pen.text(names, { x, y: y - 8 }, { color: palette.ink, weight: 600, room });
    pen.text(status?.wordings ?? 'idle', { x, y: y + 8 }, { color: palette[status?.tone ?? 'muted'], room });
    if (status?.progress !== undefined) {
      const start = { x: x - room / 2, y: y + height / 2 - 4.5 };
      pen.line(start, { ...start, x: start.x + room * status.progress }, palette.lane, 3);
    }
    return status ? [{ ...box, about: status.about }] : [];
  });
}

export function drawStation(
  context: CanvasRenderingContext2D,
  scene: StationScene,
  moment: Moment,
): Target[] {
  const pen = new Pen(context, moment.smallestText);
  const layout = layOut(scene, moment.width, moment.height);
  const links = drawLinks(pen, scene, layout, moment);
  drawPowerSystem(pen, scene, layout, moment);
  const devices = drawDevices(pen, scene, layout, moment);
  drawAdversary(
    pen,
    moment,
    (node) => {
      const { x, y, height } = layout.devices[node]!;
      return { x, y: y - height / 2 };
    },
    () => 2,
  );
  return [...drawTraffic(pen, scene, layout, moment), ...devices, ...links];
}
