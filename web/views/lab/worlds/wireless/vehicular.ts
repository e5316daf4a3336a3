import { plural } from '../../../../../sim/base/wording.ts';
import type { MapScene } from '../../../../../sim/kinds/wireless/channel-monitor.ts';
import { begun, recent } from '../events.ts';
import type { Moment, Target, WorldView } from '../world-view.ts';
import { drawCaptions, drawFrames, drawKey, drawRoads, drawTags, mapPicture } from './map.ts';
import { drawGrid, gridHeight } from './resource-grid.ts';

/** A backlog of this many messages fills a vehicle's gauge. */
const FULL_BACKLOG = 30;
/** The share of `lingerNs` for which a missed frame is shown. */
const MISS_FLASH = 0.06;

function draw(context: CanvasRenderingContext2D, scene: MapScene, moment: Moment): Target[] {
  const { grid } = scene;
  const map = mapPicture(context, scene, {
    ...moment,
    height: moment.height - (grid ? gridHeight(grid) : 0),
  });
  const { pen, nodes } = map;
  if (grid) drawGrid(pen, grid, scene.names, moment);
  const { palette, time, lingerNs } = moment;
  drawRoads(map);
  drawFrames(map);

  const missed = new Set(
    begun(moment, 'missed').flatMap((event) =>
      time < event.from + MISS_FLASH * lingerNs ? event.nodes : [],
    ),
  );
  const lastSent = new Map(begun(moment, 'air').flatMap(({ node, about }) => (about ? [[node, about]] : [])));
  const braking = new Map(recent(moment, 'effect').map(({ node, about }) => [node, about]));
  const isDense = nodes.size > 150;
  const length = !scene.crowded ? 24 : isDense ? 6 : 10;
  const targets: Target[] = [];
  for (const [node, { at, vx, vy, backlog }] of nodes) {
    const { x, y } = at;
    const upright = Math.abs(vy) > Math.abs(vx);
    const body = { x, y, width: upright ? length / 2 : length, height: upright ? length : length / 2 };
    if (braking.has(node)) pen.faded(0.35, () => pen.disc(at, 0.5 * length + 5, palette.bad));
    const color = missed.has(node) ? palette.bad : palette.ink;
    if (isDense) pen.rectangle(body, color);
    else pen.box(body, 2, color);
    if (backlog > 1) {
      const height = 1.4 * length * Math.min(1, backlog / FULL_BACKLOG);
      pen.rectangle({ x, y: y - (body.height + height) / 2 - 1, width: length / 3, height }, palette.lane);
    }
    const about = lastSent.get(node);
    if (about) targets.push({ x, y, width: length + 4, height: length + 4, about });
  }
  drawKey(map, [
    'ring: sending · red: a frame is lost · glow: braking · bar: verify backlog',
    'red: lost · glow: braking · bar: backlog',
  ]);
  const captions = drawCaptions(map);
  // Only one deceived vehicle is labelled, since more labels would hide the road.
  const deceived = [...braking].flatMap(([node, { attack }]) => (attack && nodes.has(node) ? node : []));
  drawTags(map, 'brakes for nothing', deceived.slice(0, 1));
  return [...targets, ...captions];
}

export function vehicularView(scene: MapScene): WorldView {
  return {
    title: 'The road',
    description: `A map of ${plural(scene.names.length, 'vehicle')} and their broadcasts${scene.grid ? ', above the grid of LTE-V2X subframes and subchannels' : ''}.`,
    featured: ['verify', 'rangeM', 'deadlineMs'],
    actions: [
      { label: 'Brake hard', intervention: () => ({ kind: 'brake' }) },
      { label: 'Forge a warning', intervention: () => ({ kind: 'forge' }) },
    ],
    steadySlowdown: scene.crowded ? 20 : undefined,
    draw: (context, moment) => draw(context, scene, moment),
  };
}
