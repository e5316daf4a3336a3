import { pairs } from 'd3-array';
import { clamp } from '../../../../../sim/base/math.ts';
import { plural } from '../../../../../sim/base/wording.ts';
import type { MapScene } from '../../../../../sim/kinds/wireless/channel-monitor.ts';
import { begun, recent } from '../events.ts';
import type { Moment, Target, WorldView } from '../world-view.ts';
import { drawCaptions, drawFrames, drawKey, drawTags, mapPicture } from './map.ts';

/** A node that is dropped outside the picture stops this many pixels inside it. */
const EDGE = 14;

const routesAt = (shown: Pick<Moment, 'events' | 'time'>) => [
  ...new Map(begun(shown, 'route').map((route) => [route.flow, route])).values(),
];

function draw(context: CanvasRenderingContext2D, scene: MapScene, moment: Moment): Target[] {
  const map = mapPicture(context, scene, moment);
  const { pen, projection, nodes } = map;
  const { palette, dragging } = moment;
  const routes = routesAt(moment);
  for (const { ends, nodes: route } of routes) {
    for (const [a, b] of pairs((route ?? ends).map((node) => nodes.get(node)?.at))) {
      if (a && b)
        pen.faded(0.6, () =>
          route ? pen.line(a, b, palette.lane, 2) : pen.line(a, b, palette.bad, 1.25, [4, 4]),
        );
    }
  }

  const ends = new Set(routes.flatMap((route) => route.ends));
  const relays = new Set(routes.flatMap((route) => route.nodes ?? []));
  const radius = scene.crowded ? 4 : 9;
  const targets = [...nodes].map(([node, { at, state }]): Target => {
    if (state === 'off') pen.text('×', at, { color: palette.bad, size: 4 * radius, halo: palette.card });
    else if (ends.has(node))
      pen.box({ ...at, width: 2.2 * radius, height: 2.2 * radius }, radius / 3, palette.ink);
    else pen.disc(at, radius, relays.has(node) ? palette.ink : palette['strong-line']);
    const drop = (x: number, y: number) => {
      const position = projection.toMap({
        x: clamp(x, EDGE, moment.width - EDGE),
        y: clamp(y, EDGE, moment.height - 2 * EDGE),
      });
      return {
        kind: 'move',
        node,
        xM: Math.round(10 * position.x) / 10,
        yM: Math.round(10 * position.y) / 10,
      };
    };
    return {
      ...at,
      width: 2 * radius + 6,
      height: 2 * radius + 6,
      press: { kind: state === 'off' ? 'on' : 'off', node },
      drop,
    };
  });
  const frames = drawFrames(map);
  if (dragging) {
    pen.disc(dragging, radius + 1, palette.lane);
    pen.ring(dragging, scene.rangeM * projection.pixelsPerM, palette.lane, 1);
  }
  drawKey(
    map,
    moment.readOnly
      ? ['dashed: no route']
      : ['dashed: no route · drag a node, or click it to switch it off', 'drag or click a node'],
  );
  const captions = drawCaptions(map);
  const deceived = recent(moment, 'effect').map(({ node }) => node);
  drawTags(map, 'false packet delivered', deceived);
  return [...targets, ...frames, ...captions];
}

/** Returns the middle node of the longest route, or that route's source if it has no relay. */
function relayToSwitchOff(shown: Pick<Moment, 'events' | 'time'>): number {
  const [longest = []] = routesAt(shown)
    .map(({ nodes }) => nodes ?? [])
    .sort((a, b) => b.length - a.length);
  return longest[(longest.length - 1) >> 1] ?? 1;
}

export const adhocView = (scene: MapScene): WorldView => ({
  title: 'Nodes and routes',
  description: `A map of ${plural(scene.names.length, 'node')} and the routes between them.`,
  featured: ['rangeM', 'flows', 'traffic'],
  actions: [
    {
      label: 'Switch off a node in use',
      intervention: (_, shown) => ({ kind: 'off', node: relayToSwitchOff(shown) }),
    },
    { label: 'Forge a packet', intervention: () => ({ kind: 'forge' }) },
  ],
  steadySlowdown: scene.crowded ? 2 : undefined,
  draw: (context, moment) => draw(context, scene, moment),
});
