// The shapes from which Inside's figures are drawn. Every figure has the same coordinates, and scales to its card.
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Bytes } from '../../../sim/base/bytes.ts';
import { hexByte } from './digits.ts';

export const WIDTH = 900;
const HEIGHT = 400;

export type DrawingTone = 'plain' | 'lit' | 'solid' | 'ghost' | 'ink' | 'good' | 'bad';
type Point = readonly [x: number, y: number];

export function Figure({ label, children }: { label: string; children: ReactNode }) {
  return (
    <svg className="inside-drawing" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      <marker
        id="inside-arrow"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="5"
        markerHeight="5"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" />
      </marker>
      {children}
    </svg>
  );
}

/** On a phone a figure is wider than its card. While this is drawn, the card opens with `x` in its middle. */
export function Subject({ x }: { x: number }) {
  const mark = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    const drawing = mark.current!.ownerSVGElement!;
    const card = drawing.closest('.inside-figure')!;
    card.scrollLeft = (x / WIDTH) * drawing.clientWidth - drawing.parentElement!.clientWidth / 2;
    return () => void (card.scrollLeft = 0);
  }, [x]);
  return <g ref={mark} />;
}

interface ShowProps {
  when: boolean;
  /** Elements appear one after another in this order. */
  order?: number;
  /** The offset from which it slides in. */
  from?: Point;
  children: ReactNode;
}

const STAGGER_MS = 140;

export function Show({ when, order = 0, from = [0, 0], children }: ShowProps) {
  const [x, y] = when ? [0, 0] : from;
  const style = {
    opacity: Number(when),
    transform: `translate(${x}px, ${y}px)`,
    transitionDelay: `${when ? order * STAGGER_MS : 0}ms`,
  };
  return (
    <g className="moves" style={style}>
      {children}
    </g>
  );
}

interface LabelProps {
  at: Point;
  /** Any of: start, end, small, faint, strong, big, huge, mono, good, bad. */
  look?: string;
  children: ReactNode;
}

export const Label = ({ at: [x, y], look, children }: LabelProps) => (
  <text x={x} y={y} dy="0.35em" className={look}>
    {children}
  </text>
);

interface ChipProps {
  /** Its centre. */
  at: Point;
  width?: number;
  height?: number;
  tone?: DrawingTone;
  /** Whether the content is words, set in the page's font. Values are set in a monospace font. */
  words?: boolean;
  children?: ReactNode;
}

export function Chip({ at, width = 72, height = 30, tone = 'plain', words, children }: ChipProps) {
  return (
    <g className={`chip ${tone}`}>
      <rect x={at[0] - width / 2} y={at[1] - height / 2} {...{ width, height }} rx={Math.min(6, width / 4)} />
      {children !== undefined && (
        <Label at={at} look={words ? 'strong' : 'mono'}>
          {children}
        </Label>
      )}
    </g>
  );
}

export const Arrow = ({ through }: { through: Point[] }) => (
  <polyline className="arrow" points={through.join(' ')} markerEnd="url(#inside-arrow)" />
);

const STRIP_CELL = 22;

interface StripProps extends Pick<ChipProps, 'at' | 'tone'> {
  width: number;
  bytes: Bytes;
  /** The places of the bytes that have been changed. */
  wrong?: number[];
}

/** Draws the first bytes of a long number, each shaded by its value, so that equal numbers look alike from afar. */
export function Strip({ at: [x, y], width, bytes, tone = 'lit', wrong = [] }: StripProps) {
  const cells = Math.floor(width / (STRIP_CELL + 4));
  const pitch = width / cells;
  return (
    <g className={`strip ${tone}`}>
      {Array.from(bytes.subarray(0, cells), (byte, i) => {
        const left = x - width / 2 + i * pitch;
        return (
          <g key={i} className={wrong.includes(i) ? 'wrong' : undefined}>
            <rect x={left} y={y - 15} width={pitch} height={30} fillOpacity={0.04 + byte / 560} />
            <Label at={[left + pitch / 2, y]} look="mono">
              {i === cells - 1 && bytes.length > cells ? '…' : hexByte(byte)}
            </Label>
          </g>
        );
      })}
      <rect className="frame" x={x - width / 2} y={y - 15} width={width} height={30} rx={3} />
    </g>
  );
}

/** Stands in for a figure of something that the verifier never computes. */
export const Stopped = ({ check }: { check: string }) => (
  <>
    <Subject x={WIDTH / 2} />
    <Label at={[WIDTH / 2, 180]} look="big bad">
      ✕ {check === 'waiting' ? 'Its key or template is never announced' : `The ${check} check fails first`}
    </Label>
    <Label at={[WIDTH / 2, 220]}>The verifier computes nothing more.</Label>
  </>
);

export const Power = ({ base, exponent }: { base: string; exponent: string | number }) => (
  <>
    {base}
    <tspan dy="-0.45em" style={{ fontSize: 'max(15px, 0.75em)' }}>
      {exponent}
    </tspan>
  </>
);
