// Draws the AS graph, with the routes to the latest prefix.
import { clamp } from '../../../../../sim/base/math.ts';
import { number } from '../../../../../sim/base/wording.ts';
import type { GraphScene } from '../../../../../sim/kinds/bgpsec/scene.ts';
import { prefixText } from '../../../../../sim/kinds/bgpsec/wire.ts';
import { between, Pen, type CanvasPoint } from '../pen.ts';
import { begun, flagged } from '../events.ts';
import type { Moment, Target } from '../world-view.ts';
import type { AsGraphLayout, AsPosition } from './layout.ts';

const MARGIN = { left: 34, top: 20, bottom: 20 };
/** In a graph with more links than this, only those that routes use are drawn. */
const MOST_LINKS = 400;
const MOST_UPDATES = 300;
const SWERVE = 32;
const SMALLEST_NUMBERED = 7;

type RouteStatus = 'owner' | 'adversary' | 'verified' | 'unverified' | 'hijacked' | 'none';

interface Picture {
  pen: Pen;
  scene: GraphScene;
  moment: Moment;
  places: AsPosition[];
  radius: number;
}

const spot = ({ x, y }: CanvasPoint, size: number) => ({ x, y, width: size, height: size });

const diamond = ({ x, y }: CanvasPoint, reach: number) =>
  new Path2D(`M${x - reach} ${y}L${x} ${y - reach}L${x + reach} ${y}L${x} ${y + reach}z`);

/**
 * Draws an AS, and returns the colour for text on it. Each status has its own shape, because a scheme's colour may
 * be close to the red of a hijack.
 */
function drawSymbol({ pen, moment }: Picture, status: RouteStatus, at: CanvasPoint, radius: number): string {
  const { palette } = moment;
  if (status === 'owner' || status === 'adversary') {
    const side = 2 * Math.max(4.5, radius);
    pen.box({ ...at, width: side, height: side }, side / 6, palette[status === 'owner' ? 'ink' : 'bad']);
  } else if (status === 'hijacked') pen.fill(diamond(at, 1.3 * radius), palette.bad);
  else if (status === 'verified') pen.disc(at, radius, palette.lane);
  else if (status === 'none') pen.disc(at, radius, palette[radius > 4 ? 'line' : 'strong-line']);
  else {
    const width = Math.max(0.8, radius / 5);
    pen.disc(at, radius, palette.card);
    pen.ring(at, radius - width / 2, palette.lane, width);
  }
  return status === 'none' || status === 'unverified' ? palette.ink : palette.card;
}

function drawTiers({ pen, moment: { width, height, palette } }: Picture, rows: number): void {
  const pitch = (height - MARGIN.top - MARGIN.bottom) / rows;
  for (let row = 0; row < rows; row += Math.ceil(13 / pitch)) {
    const y = MARGIN.top + (row + 0.5) * pitch;
    const style = {
      color: palette.muted,
      size: 10,
      align: 'left',
      room: Math.min(width, MARGIN.left),
    } as const;
    pen.text([`tier ${row + 1}`, String(row + 1)], { x: 0, y }, style);
  }
}

function drawLinks({ pen, scene, moment, places }: Picture): Target[] {
  const { palette } = moment;
  const down = flagged(moment, 'link-down');
  const isSparse = scene.links.length <= MOST_LINKS;
  return scene.links
    .filter(({ link }) => isSparse || down.has(link))
    .flatMap(({ link, a, b, peers }) => {
      const middle = along(places[a]!, places[b]!, 0.5);
      const color = down.has(link) ? palette.bad : palette['strong-line'];
      pen.stroke(curve(places[a]!, places[b]!), color, 1, peers || down.has(link) ? [3, 3] : []);
      if (!down.has(link))
        return {
          ...spot(middle, 14),
          press: { kind: 'fail-link', as: scene.asns[a], neighbor: scene.asns[b] },
        };
      pen.text('×', middle, { color: palette.bad, size: 20, weight: 600, halo: palette.card });
      return [];
    });
}

/** The control point of a link's curve. The link arches within a row, and bends around a row that it skips. */
function bendOf(a: AsPosition, b: AsPosition): CanvasPoint {
  const { x, y } = between(a, b, 0.5);
  if (a.row === b.row) return { x, y: y - Math.min(34, 10 + Math.abs(a.x - b.x) / 6) };
  return Math.abs(a.row - b.row) > 1 && Math.abs(a.x - b.x) < SWERVE ? { x: x + SWERVE, y } : { x, y };
}

function along(a: AsPosition, b: AsPosition, share: number): CanvasPoint {
  const bend = bendOf(a, b);
  return between(between(a, bend, share), between(bend, b, share), share);
}

function curve(a: AsPosition, b: AsPosition): Path2D {
  const bend = bendOf(a, b);
  const path = new Path2D();
  path.moveTo(a.x, a.y);
  path.quadraticCurveTo(bend.x, bend.y, b.x, b.y);
  return path;
}

/**
 * Draws a ring around each busy router, and a dot for each update in transit. Withdrawals and dumped routes are
 * small and grey.
 */
function drawActivity({ pen, moment, places, radius }: Picture): Target[] {
  const { time, palette } = moment;
  for (const { node, until, about } of begun(moment, 'work')) {
    const at = places[node];
    if (at && time < until) pen.ring(at, radius + 3, about.attack ? palette.bad : palette.ink, 1.25);
  }
  const hops = begun(moment, 'hop').filter(({ until }) => time < until);
  return hops.slice(-MOST_UPDATES).flatMap(({ node, to, from, until, about }) => {
    const [a, b] = [places[node], places[to]];
    if (!a || !b) return [];
    const at = along(a, b, (time - from) / (until - from));
    const color = !about ? palette.muted : about.attack ? palette.bad : palette.ink;
    pen.disc(at, clamp(radius / 2.5, 1.5, about ? 4 : 2.5), color);
    return about ? { ...spot(at, 12), about } : [];
  });
}

/** Highlights each link that carries a table dump, and returns captions for the latest dump. */
function drawDumps({ pen, scene, moment, places }: Picture): string[] {
  const dumps = [...new Map(begun(moment, 'dump').map((dump) => [`${dump.node} ${dump.to}`, dump])).values()];
  const open = dumps.filter(({ verified, routes }) => verified < routes);
  for (const { node, to } of open) {
    const [a, b] = [places[node], places[to]];
    if (a && b) pen.faded(0.3, () => pen.stroke(curve(a, b), moment.palette.lane, 12));
  }
  const last = open.at(-1);
  if (!last) return [];
  const [arrived, routes, verified] = [last.arrived, last.routes, last.verified].map((count) =>
    number(count),
  );
  const to = scene.asns[last.to];
  return [
    `Dump${to === undefined ? '' : ` to AS ${to}`}: ${arrived!} of ${routes!} routes here, ${verified!} checked`,
    `Dump: ${arrived!} here, ${verified!} checked`,
  ];
}

function drawKey(picture: Picture, statuses: RouteStatus[]): void {
  const { pen, moment } = picture;
  const { width, height, palette, readOnly } = moment;
  const y = height - 7;
  let x = 6;
  for (const status of ['verified', 'unverified', 'hijacked'] as const) {
    const text = `${number(statuses.filter((one) => one === status).length)} ${status}`;
    drawSymbol(picture, status, { x, y }, 4.5);
    pen.text(text, { x: x + 9, y }, { color: palette.muted, size: 11, align: 'left' });
    x += 24 + pen.context.measureText(text).width;
  }
  const hints = [
    'dashed: peers · click an AS to hijack, or a link to cut it',
    'click an AS or a link',
    'click to attack',
  ];
  pen.text(
    readOnly ? 'dashed: peers' : hints,
    { x: width, y },
    { color: palette.muted, size: 11, align: 'right', room: width - x },
  );
}

export function draw(
  context: CanvasRenderingContext2D,
  scene: GraphScene,
  layout: AsGraphLayout,
  moment: Moment,
): Target[] {
  const pen = new Pen(context, moment.smallestText);
  const { width, height, palette, time } = moment;
  const area = { width: width - MARGIN.left, height: height - MARGIN.top - MARGIN.bottom };
  const places = layout.places.map(({ x, y, row }) => ({
    row,
    x: MARGIN.left + x * area.width,
    y: MARGIN.top + y * area.height,
  }));
  const radius = clamp(
    Math.min((0.42 * area.width) / layout.widest, (0.3 * area.height) / layout.rows),
    1.6,
    12,
  );
  const picture = { pen, scene, moment, places, radius };

  const prefix = scene.announcements.findLastIndex(({ at }) => at <= time);
  const { at: since, owner } = scene.announcements[prefix]!;
  const current = begun(moment, 'choice').filter((choice) => choice.from >= since && choice.owner === owner);
  const choices = new Map(current.map((choice) => [choice.node, choice]));
  const statuses = places.map((_, node): RouteStatus => {
    const { via = null, trust = 'unverified' } = choices.get(node) ?? {};
    if (node === owner) return 'owner';
    return via === null ? 'none' : via === node ? 'adversary' : trust;
  });

  drawTiers(picture, layout.rows);
  const links = drawLinks(picture);
  const dump = drawDumps(picture);
  const lineWidth = clamp(radius / 4, 0.6, 2.25);
  pen.faded(radius > 3 ? 0.9 : 0.22, () => {
    for (const { node, via, trust } of choices.values()) {
      const next = via === null || via === node ? undefined : places[via];
      const color = trust === 'hijacked' ? palette.bad : palette.lane;
      if (next) pen.stroke(curve(places[node]!, next), color, lineWidth);
    }
  });
  const isSource = (node: number) => Number(['owner', 'adversary'].includes(statuses[node]!));
  for (const node of [...places.keys()].sort((a, b) => isSource(a) - isSource(b))) {
    const color = drawSymbol(picture, statuses[node]!, places[node]!, radius);
    if (radius >= SMALLEST_NUMBERED)
      pen.text(String(scene.asns[node]), places[node]!, {
        color,
        size: radius,
        weight: 600,
        room: 1.9 * radius,
      });
  }
  const updates = drawActivity(picture);

  const from = scene.asns[owner];
  const caption = [`Routes to ${prefixText(prefix)}${from === undefined ? '' : ` at AS ${from}`}`];
  pen.text(
    dump.length > 0 ? dump : caption,
    { x: 0, y: 7 },
    { color: palette.ink, weight: 600, align: 'left', room: width },
  );
  drawKey(picture, statuses);
  const ases = places.flatMap((at, node) =>
    node === owner ? [] : { ...spot(at, 2 * radius + 2), press: { kind: 'forge', as: scene.asns[node] } },
  );
  return [...updates, ...ases, ...links];
}
