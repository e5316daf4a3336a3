// Draws the station's links: how busy each is, and whether it is blocked or has failed.
import { max, pairs, range, sum } from 'd3-array';
import { percent } from '../../../../../sim/base/wording.ts';
import type { StationLink } from '../../../../../sim/kinds/substation/cabling.ts';
import type { LoadResult } from '../../../../../sim/kinds/substation/load.ts';
import type { StationScene } from '../../../../../sim/kinds/substation/station.ts';
import { between, type CanvasPoint, type Pen } from '../pen.ts';
import type { Moment, Target } from '../world-view.ts';
import type { StationLayout } from '../../../../../sim/features/lab/station-layout.ts';

/** A link is shaded from this share of its capacity. */
const BUSY = 0.05;
/** A link is clicked through a row of squares of this size. */
const TARGET_SIZE = 10;

const lengthsOf = (cable: CanvasPoint[]) => pairs(cable, (a, b) => Math.hypot(b.x - a.x, b.y - a.y));

/** The corners of the first `share` of a cable. */
export function partOf(cable: CanvasPoint[], share: number): CanvasPoint[] {
  const lengths = lengthsOf(cable);
  let left = share * sum(lengths);
  for (const [i, length] of lengths.entries()) {
    if (left < length) return [...cable.slice(0, i + 1), between(cable[i]!, cable[i + 1]!, left / length)];
    left -= length;
  }
  return cable;
}

export const along = (cable: CanvasPoint[], share: number): CanvasPoint => partOf(cable, share).at(-1)!;

export const pathOf = (corners: CanvasPoint[]) =>
  new Path2D(`M${corners.map(({ x, y }) => `${x} ${y}`).join('L')}`);

export const failureOf = ({ name, bay }: StationLink) => ({
  kind: 'fail-link',
  ...(bay !== null && { bay: bay + 1 }),
  link: name,
});

function linksAt({ links, devices }: StationScene, { cables }: StationLayout, { time, lane }: Moment) {
  const loads = (lane as Partial<LoadResult> | undefined)?.links;
  return links.map((link, i) => {
    const hasFailed = time >= (link.failsAt ?? Infinity);
    const isBlocked = link.blocked && time < (link.opensAt ?? Infinity);
    const load = hasFailed || isBlocked ? 0 : (loads?.[i]?.load ?? 0);
    return { link, cable: cables[i]!, hasFailed, isBlocked, load, lan: devices[link.ends[0]]!.lan };
  });
}

export function drawLinks(pen: Pen, scene: StationScene, layout: StationLayout, moment: Moment): Target[] {
  const { palette } = moment;
  const links = linksAt(scene, layout, moment);
  const toneOf = (load: number) => (load > 1 ? palette.bad : palette.muted);
  for (const { cable, load } of links.filter((one) => one.load >= BUSY)) {
    const share = Math.min(1, load);
    pen.faded(0.12 + 0.33 * share, () => pen.stroke(pathOf(cable), toneOf(load), 5 + 7 * share));
  }
  for (const { cable, hasFailed, isBlocked, lan } of links) {
    const color = hasFailed ? palette.bad : lan === 'B' ? palette.muted : palette['strong-line'];
    pen.stroke(pathOf(cable), color, lan === 'B' ? 1 : 1.5, hasFailed || isBlocked ? [2, 4] : []);
  }
  const halo = palette.card;
  for (const { cable, hasFailed, isBlocked } of links) {
    if (hasFailed) pen.text('×', along(cable, 0.5), { color: palette.bad, size: 22, weight: 600, halo });
    else if (isBlocked) pen.text('×', along(cable, 0.5), { color: palette.muted, size: 16, halo });
  }
  const peak = max(links, ({ load }) => load)!;
  if (peak >= BUSY) {
    const corner = { x: moment.width - 12, y: layout.busbarY + 16 };
    pen.text(`shaded links: up to ${percent(peak, 1)} load`, corner, { color: toneOf(peak), align: 'right' });
  }

  return links
    .filter(({ hasFailed }) => !hasFailed)
    .flatMap(({ link, cable }) => {
      const count = Math.ceil(sum(lengthsOf(cable)) / TARGET_SIZE);
      const square = { width: TARGET_SIZE, height: TARGET_SIZE, press: failureOf(link) };
      return range(count).map((i) => ({ ...along(cable, (i + 0.5) / count), ...square }));
    });
}
