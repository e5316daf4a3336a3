// Where a tree's nodes are drawn. A small tree is drawn whole; of a large one, only what lies over the message.
import type { Climb } from '../../../../sim/features/inside/lomos.ts';

const MOST_WHOLE = 64;
/** The second leaves room at both sides for siblings. */
const [WHOLE, PART] = [
  [76, 892],
  [92, 820],
] as const;
const [ROOT_Y, LEAF_Y] = [16, 232];
const UNDER_ROOT = 36;
/** How far from its partner a sibling stands whose own leaves are out of sight. */
const ASIDE = 58;

export function layOut(height: number, { offset, leaves }: Climb) {
  const total = 2 ** height;
  const whole = total <= MOST_WHOLE;
  // Whole groups of four, and so both leaves of every pair.
  const first = whole ? 0 : offset - (offset % 4);
  const end = whole ? total : 4 * Math.ceil((offset + leaves.length) / 4);
  const [left, right] = whole ? WHOLE : PART;
  const pitch = (right - left) / (end - first);

  function x(level: number, index: number): number {
    const from = Math.max(first, index << level);
    const to = Math.min(end, (index + 1) << level);
    if (from < to) return left + pitch * ((from + to) / 2 - first);
    return x(level, index ^ 1) + (index % 2 === 0 ? -ASIDE : ASIDE);
  }

  const rise = Math.min((LEAF_Y - ROOT_Y) / height, (LEAF_Y - ROOT_Y - UNDER_ROOT) / (height - 1));
  return {
    whole,
    pitch,
    rise,
    at: (level: number, index: number) =>
      [x(level, index), level === height ? ROOT_Y : LEAF_Y - level * rise] as const,
    /** The nodes of a level that have a leaf in sight. */
    indices(level: number): number[] {
      const start = first >> level;
      return Array.from({ length: ((end - 1) >> level) - start + 1 }, (_, i) => start + i);
    },
  };
}
