// Draws the LoMoS tree, the three nonces of each leaf, and under them the word that is signed.
import { sameBytes } from '../../../../sim/base/bytes.ts';
import { number } from '../../../../sim/base/wording.ts';
import { BREAK, type Climb, type LomosWalk, type TreeNode } from '../../../../sim/features/inside/lomos.ts';
import { Chip, Label, Show, Stopped, Subject, type DrawingTone } from '../drawing.tsx';
import { brief } from '../digits.ts';
import { LeafScene, SYMBOLS } from './LeafScene.tsx';

const MOST_WHOLE = 64;
/** The left and right edges of a whole tree, and of a partial one, which needs room for siblings at both sides. */
const [WHOLE, PART] = [
  [76, 892],
  [92, 820],
] as const;
const [ROOT_Y, LEAF_Y] = [16, 232];
const UNDER_ROOT = 36;
/** A sibling whose leaves are not drawn stands this far from its partner. */
const ASIDE = 58;

/** Where a tree's nodes are drawn. A small tree is drawn whole; of a large one, only what lies over the message. */
function layOut(height: number, { offset, leaves }: Climb) {
  const total = 2 ** height;
  const whole = total <= MOST_WHOLE;
  // Leaves are drawn in whole groups of four, so that no pair is split.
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

const ORDER = ['tree', 'word', 'reveal', 'siblings', 'climb', 'verdict'];
const CELL_Y = 262;
const CELL = 23;
const WORD_Y = 344;
const KEY: [DrawingTone, string, number][] = [
  ['ghost', 'secret', 86],
  ['solid', 'nonce revealed', 190],
  ['plain', 'digest only', 360],
  ['ink', 'sibling', 500],
  ['lit', 'computed by the receiver', 610],
];

interface SceneProps {
  walk: LomosWalk;
  climb: Climb;
  layout: ReturnType<typeof layOut>;
  reached: (step: string) => boolean;
}

function Leaves({ walk, climb: { offset, leaves }, layout, reached }: SceneProps) {
  const { pitch } = layout;
  const width = Math.min(24, pitch * 0.8);
  return layout.indices(0).map((index) => {
    const [x] = layout.at(0, index);
    const leaf = leaves[index - offset];
    const flipped = reached('climb') && leaf?.symbol !== walk.signing?.leaves[index - offset]?.symbol;
    const toneOf = (j: number): DrawingTone => {
      if (!leaf || !reached('reveal')) return 'ghost';
      return j !== leaf.symbol ? 'plain' : flipped ? 'bad' : 'solid';
    };
    return (
      <g key={index} opacity={index < offset && reached('word') ? 0.35 : 1}>
        {SYMBOLS.map((name, j) => (
          <Chip key={name} at={[x, CELL_Y + j * CELL]} width={width} height={CELL - 4} tone={toneOf(j)} />
        ))}
        {leaf && (pitch > 9.5 || leaf.symbol === BREAK) && (
          <Show when={reached('word')} order={(4 * (index - offset)) / leaves.length} from={[0, 14]}>
            <Label
              at={[x, WORD_Y]}
              look={`${pitch > 22 ? 'big' : pitch > 11 ? 'strong' : 'strong small'} ${flipped ? 'bad' : ''}`}
            >
              {SYMBOLS[leaf.symbol]![0]}
            </Label>
          </Show>
        )}
      </g>
    );
  });
}

function Tree({ walk: { height, signing }, climb: { levels }, layout, reached }: SceneProps) {
  const { at, pitch, rise } = layout;
  const edge = (level: number, index: number) =>
    `M${at(level, index).join()}L${at(level + 1, index >> 1).join()}`;
  const spoiled = (level: number, { index, value }: TreeNode) => {
    const sent = signing?.levels[level]!.find((node) => node.index === index);
    return reached('climb') && sent !== undefined && !sameBytes(sent.value, value);
  };
  const below = levels.slice(0, height);
  const sizeOf = (level: number) => Math.min(16, rise * 0.55, pitch * 0.7 * 2 ** level);
  return (
    <>
      <path
        className="edge"
        d={below.flatMap((_, level) => layout.indices(level).map((i) => edge(level, i))).join('')}
      />
      {below.map((row, level) => (
        <Show key={level} when={reached('climb')} order={2 * level + 1}>
          {row.map((node) => (
            <path
              key={node.index}
              className={`edge ${spoiled(level, node) ? 'bad' : 'lit'}`}
              d={edge(level, node.index)}
            />
          ))}
        </Show>
      ))}
      {below.map((row, level) => (
        <g key={level}>
          {layout.indices(level).map((index) => (
            <Chip key={index} at={at(level, index)} width={sizeOf(level)} height={sizeOf(level)} />
          ))}
          {row.map((node) => {
            const { index, sibling, value } = node;
            const roomy = layout.whole
              ? rise > 26 && pitch * 2 ** level > 80
              : sibling && rise > 19 && level > 1;
            return (
              <Show
                key={`own ${index}`}
                when={reached(sibling ? 'siblings' : 'climb')}
                order={sibling ? level : 2 * level}
              >
                {sibling && !reached('climb') && <path className="edge" d={edge(level, index)} />}
                <Chip
                  at={at(level, index)}
                  width={roomy ? 50 : sizeOf(level) + 3}
                  height={roomy ? Math.min(24, rise - 1) : sizeOf(level) + 3}
                  tone={spoiled(level, node) ? 'bad' : sibling ? 'ink' : 'lit'}
                >
                  {roomy ? brief(value) : undefined}
                </Chip>
              </Show>
            );
          })}
        </g>
      ))}
    </>
  );
}

function Root({ walk: { height, signing }, climb, layout, reached }: SceneProps) {
  const { root, tree } = climb;
  const [x, y] = layout.at(height, 0);
  const { value } = climb.levels[height]![0]!;
  const equal = sameBytes(value, root);
  const judged = equal ? 'good' : 'bad';
  const aside = reached('climb') ? 150 : 0;
  return (
    <>
      <Show when={reached('climb')} order={2 * height}>
        <Chip at={[x, y]} width={104} height={26} tone={reached('verdict') || !equal ? judged : 'lit'}>
          {brief(value, 8)}
        </Chip>
      </Show>
      {reached('climb') && <Subject x={x + 150} />}
      <Show when={reached('verdict')}>
        <Label at={[x + 75, y]} look={`big ${judged}`}>
          {equal ? '=' : '≠'}
        </Label>
      </Show>
      <g className="moves" style={{ transform: `translateX(${aside}px)` }}>
        <Chip at={[x, y]} width={104} height={26} tone="ink">
          {brief(root, 8)}
        </Chip>
        <Label at={[x + 62, y]} look="start strong">
          signed root{signing && tree !== signing.tree && ` of tree ${tree}`}
        </Label>
      </g>
    </>
  );
}

export function LomosFigure({ walk, step }: { walk: LomosWalk; step: string }) {
  const { signing, checking, height } = walk;
  if (step === 'leaf') return <LeafScene climb={signing!} />;
  const reached = (other: string) => ORDER.indexOf(step) >= ORDER.indexOf(other);
  const climb = step === 'rehash' || reached('climb') ? checking : signing;
  if (!climb) return <Stopped check={walk.check} />;
  if (step === 'rehash') return <LeafScene climb={climb} sent={signing ?? climb} />;

  const layout = layOut(height, climb);
  const scene = { walk, climb, layout, reached };
  const inSight = layout.indices(0);
  return (
    <>
      {!layout.whole && (
        <Label at={[8, 20]} look="start">
          leaves {inSight[0]} to {inSight.at(-1)} of {number(2 ** height)}
        </Label>
      )}
      <Tree {...scene} />
      <Root {...scene} />
      <Leaves {...scene} />
      {SYMBOLS.map((name, j) => (
        <Label key={name} at={[66, CELL_Y + j * CELL]} look="end">
          {name}
        </Label>
      ))}
      <Show when={reached('word')}>
        <Label at={[66, WORD_Y]} look="end strong">
          word
        </Label>
      </Show>
      {KEY.map(([tone, name, x]) => (
        <g key={name}>
          <Chip at={[x, 386]} width={16} height={16} tone={tone} />
          <Label at={[x + 15, 386]} look="start small">
            {name}
          </Label>
        </g>
      ))}
    </>
  );
}
