// Where a tree's nodes are drawn. A small tree is drawn whole; of a large one, only what lies over the message.
import type { Climb } from '../../../sim/study/inside/lomos.ts';

const MOST_WHOLE = 64;
const [LEFT, RIGHT] = [76, 892];
const [ROOT_Y, LEAF_Y] = [20, 232];
/** How far from its partner a sibling stands whose own leaves are out of sight. */
const ASIDE = 84;

export function layOut(height: number, { offset, leaves }: Climb) {
  const total = 2 ** height;
  const whole = total <= MOST_WHOLE;
  // Whole groups of four, and so both leaves of every pair.
  const first = whole ? 0 : offset - (offset % 4);
  const end = whole ? total : 4 * Math.ceil((offset + leaves.length) / 4);
  const pitch = (RIGHT - LEFT) / (end - first);

  function x(level: number, index: number): number {
    const from = Math.max(first, index << level);
    const to = Math.min(end, (index + 1) << level);
    if (from < to) return LEFT + pitch * ((from + to) / 2 - first);
    const aside = x(level, index ^ 1) + (index % 2 === 0 ? -ASIDE : ASIDE);
    return Math.max(30, Math.min(RIGHT - 20, aside));
  }

  const rise = (LEAF_Y - ROOT_Y) / height;
  return {
    whole,
    pitch,
    rise,
    at: (level: number, index: number) => [x(level, index), LEAF_Y - level * rise] as const,
    /** The nodes of a level that have a leaf in sight. */
    indices(level: number): number[] {
      const start = first >> level;
      return Array.from({ length: ((end - 1) >> level) - start + 1 }, (_, i) => start + i);
    },
  };
}
