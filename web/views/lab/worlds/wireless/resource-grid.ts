// The subframes and subchannels of LTE-V2X: what was sent before the playhead, and what is reserved after it.
import { range } from 'd3-array';
import { RADIO_TOLERANCE } from '../../../../../sim/kinds/wireless/channel-monitor.ts';
import type { Grid, GridBlock } from '../../../../../sim/net/link.ts';
import { begun } from '../events.ts';
import type { Pen } from '../pen.ts';
import type { Moment } from '../world-view.ts';

/** How many subframes are shown on each side of the playhead. */
const SPAN_MS = 50;
const TICK_MS = 25;
/** The room for the caption above the grid, and for the labels beside and below it. */
const MARGIN = { top: 24, left: 16, bottom: 16 };

export const gridHeight = ({ subchannels }: Grid): number =>
  MARGIN.top + Math.min(60, 11 * subchannels) + MARGIN.bottom;

/** Vehicles far apart share subchannels by design, so an overlap counts only if it costs many receivers. */
const hasCollided = ({ collided }: GridBlock) => collided > RADIO_TOLERANCE;

const overlap = (a: GridBlock, b: GridBlock) =>
  a !== b && a.subframe === b.subframe && a.first < b.first + b.width && b.first < a.first + a.width;

/** Names the senders of the latest collision, in wordings of falling length. */
function collisionCaption(blocks: GridBlock[], names: string[]): string[] | undefined {
  const block = blocks.findLast(hasCollided);
  const others = blocks.filter((one) => block && overlap(block, one));
  const other = others.find(hasCollided) ?? others[0];
  if (!block || !other) return undefined;
  const said = `${names[block.sender]!} and ${names[other.sender]!} collide`;
  return block.reserves && other.reserves ? [`${said}, and will again`, said] : [said];
}

/** Draws along the bottom of the picture. */
export function drawGrid(pen: Pen, grid: Grid, names: string[], moment: Moment): void {
  const { subchannels, periodMs } = grid;
  const { width, height, palette } = moment;
  const nowMs = moment.time / 1e6;
  const [top, bottom] = [height - gridHeight(grid) + MARGIN.top, height - MARGIN.bottom];
  const rowHeight = (bottom - top) / subchannels;
  const xOf = (ms: number) => MARGIN.left + ((ms - nowMs + SPAN_MS) * (width - MARGIN.left)) / (2 * SPAN_MS);
  const label = { color: palette.muted, size: 10 };

  function cells(fromMs: number, toMs: number, first: number, count: number) {
    const [left, right] = [Math.max(MARGIN.left, xOf(fromMs)), Math.min(width, xOf(toMs))];
    const y = bottom - (first + count / 2) * rowHeight;
    return { x: (left + right) / 2, y, width: Math.max(0, right - left - 1), height: count * rowHeight - 1 };
  }
  for (const row of range(subchannels)) pen.box(cells(-Infinity, Infinity, row, 1), 0, palette.inset);
  for (const ms of range(Math.ceil(nowMs - SPAN_MS), nowMs + SPAN_MS))
    pen.line({ x: xOf(ms), y: top }, { x: xOf(ms), y: bottom }, palette.card, 0.75);

  const blocks = begun(moment, 'block');
  // Some lanes' own colours are too like that of a collision.
  const colorOf = (block: GridBlock) => (hasCollided(block) ? palette.bad : palette.muted);
  // Collisions are drawn last, so that no other block hides one.
  for (const block of blocks.toSorted((a, b) => a.collided - b.collided)) {
    const { subframe, first, reserves } = block;
    const next = subframe + periodMs;
    if (subframe + 1 > nowMs - SPAN_MS)
      pen.box(cells(subframe, subframe + 1, first, block.width), 1, colorOf(block));
    if (reserves > 0 && next > nowMs && next < nowMs + SPAN_MS)
      pen.box(cells(next, next + 1, first, reserves), 1, 'transparent', colorOf(block));
  }

  pen.line({ x: xOf(nowMs), y: top - 3 }, { x: xOf(nowMs), y: bottom + 3 }, palette.ink, 1.5);
  for (const ms of range(-SPAN_MS, SPAN_MS + 1, TICK_MS)) {
    const align = ms === -SPAN_MS ? 'left' : ms === SPAN_MS ? 'right' : 'center';
    const text = ms === 0 ? 'now' : `${ms < 0 ? '−' : '+'}${Math.abs(ms)} ms`;
    pen.text(text, { x: xOf(nowMs + ms), y: height - 6 }, { ...label, align });
  }
  for (const row of new Set([1, subchannels]))
    pen.text(
      `${row}`,
      { x: MARGIN.left - 4, y: bottom - (row - 0.5) * rowHeight },
      { ...label, align: 'right' },
    );

  const shown = blocks.filter(({ subframe }) => subframe > nowMs - SPAN_MS);
  const caption = collisionCaption(shown, names);
  const [y, room] = [top - 10, width / 2 - 4];
  const key = [
    'Subchannels · filled: sent · outline: reserved',
    'Subchannels · outline: reserved',
    'Subchannels',
  ];
  pen.text(key, { x: 0, y }, { ...label, size: 11, align: 'left', room: room - 40 });
  if (caption)
    pen.text(caption, { x: width, y }, { color: palette.bad, size: 11, align: 'right', room: room + 40 });
}
