// Latencies split into their phases, one bar each, against the deadline.
import { scaleLinear } from 'd3-scale';
import { useId } from 'react';
import { duration, number } from '../../../../sim/base/wording.ts';
import { PHASES, totalOf, type Phase, type Phases } from '../../../../sim/engine/delivery.ts';
import { sum } from '../../../../sim/base/math.ts';
import type { Size } from '../../../ui/use-size.ts';
import type { Deadline } from '../../../ui/charts/deadline.ts';
import { shortened, textWidth, timeUnit, wrapped } from '../../../ui/charts/labels.ts';

export interface PhaseBar {
  label: string;
  color: string;
  phasesUs?: Phases;
  value: string;
  status: string;
  failed: boolean;
  /** A few words each, the most important first. */
  notes?: string[];
  wins?: boolean;
}

const TOP = 22;
const BOTTOM = 48;
export const phaseBarsHeight = (bars: number, rowHeight: number): number => TOP + BOTTOM + bars * rowHeight;

/** Beyond this many deadlines a bar is squeezed to fit, or the others could not be seen. */
const MOST_DEADLINES = 5;
/** A squeezed bar is still this much longer than any that is to scale. */
const SQUEEZED_LEAD = 1.5;
const FARTHEST_DEADLINE = 8;
const SQUEEZED = 'not to scale';

const tint = (color: string, percent: number) => `color-mix(in srgb, ${color} ${percent}%, var(--card))`;

/** Work is solid, waiting is hatched, and the network is grey. */
const HATCHES: Partial<Record<Phase, string>> = {
  wait: 'rotate(-45)',
  held: 'rotate(0)',
  queue: 'rotate(45)',
};

function fillOf(phase: Phase, color: string, id: string): string {
  if (HATCHES[phase]) return `url(#${id}-${phase})`;
  return phase === 'network' ? 'var(--network)' : tint(color, phase === 'sign' ? 55 : 100);
}

function Hatches({ id, color }: { id: string; color: string }) {
  return Object.entries(HATCHES).map(([phase, turn]) => (
    <pattern
      key={phase}
      id={`${id}-${phase}`}
      width={5}
      height={5}
      patternUnits="userSpaceOnUse"
      patternTransform={turn}
    >
      <rect width={5} height={5} style={{ fill: tint(color, 12) }} />
      <rect width={phase === 'queue' ? 2.2 : 1.1} height={5} style={{ fill: color }} />
    </pattern>
  ));
}

interface BarProps {
  id: string;
  color: string;
  phasesUs: Phases;
  pixelsPerUs: number;
  thickness: number;
  /** From the bar's start. Names keep clear of it. */
  deadlineX: number;
}

function Segments({ id, color, phasesUs, pixelsPerUs, thickness, deadlineX }: BarProps) {
  return PHASES.map((phase, i) => {
    const x = pixelsPerUs * PHASES.slice(0, i).reduce((sum, earlier) => sum + phasesUs[earlier], 0);
    const width = pixelsPerUs * phasesUs[phase];
    const crossed = deadlineX > x && deadlineX < x + textWidth(phase) + 9;
    const inset = 6 + (crossed ? deadlineX - x : 0);
    return (
      width > 0 && (
        <g key={phase} transform={`translate(${x})`}>
          <rect
            y={-thickness / 2}
            width={width > 3 ? width - 1 : width}
            height={thickness}
            rx={Math.min(2, width / 4)}
            style={{ fill: fillOf(phase, color, id) }}
          />
          {thickness >= 14 && width > inset + textWidth(phase) + 4 && (
            <text x={inset} dy="0.34em" className={phase === 'verify' ? 'on-color' : 'strong halo'}>
              {phase}
            </text>
          )}
        </g>
      )
    );
  });
}

function Key({
  id,
  entries,
  left,
  width,
  y,
}: {
  id: string;
  entries: string[];
  left: number;
  width: number;
  y: number;
}) {
  const widths = entries.map((entry) => textWidth(entry) + 24);
  const total = sum(widths);
  const scale = Math.min(1, width / total);
  return (
    <g transform={`translate(${Math.min(left, width - scale * total)},${y}) scale(${scale})`}>
      <Hatches id={id} color="var(--muted)" />
      {entries.map((entry, i) => (
        <g key={entry} transform={`translate(${sum(widths.slice(0, i))})`}>
          {entry === SQUEEZED ? (
            <path d="M3,-6l8,6l-8,6z" style={{ fill: 'var(--muted)' }} />
          ) : (
            <rect
              y={-6}
              width={12}
              height={12}
              rx={2}
              style={{ fill: fillOf(entry as Phase, 'var(--muted)', id) }}
            />
          )}
          <text x={16} dy="0.34em">
            {entry}
          </text>
        </g>
      ))}
    </g>
  );
}

/** Notes take a line above their bar, which grows thinner to make room for it. */
const NOTE_HEIGHT = 14;
const THINNEST_BAR = 4;
const NOTE_SIZE = 11;

interface NotesProps {
  notes: string[];
  wins?: boolean;
  x: number;
  y: number;
  room: number;
}

const noteWidth = (notes: string[]) => textWidth(notes.join(' · '), NOTE_SIZE, 400);

/** As many as fit, on a patch that keeps the grid and the deadline from crossing them. */
function Notes({ notes, wins, x, y, room }: NotesProps) {
  const shown = notes.filter((_, i) => i === 0 || noteWidth(notes.slice(0, i + 1)) <= room);
  const [first, ...others] = shown;
  const width = Math.min(room, noteWidth(shown));
  return (
    <g transform={`translate(${x},${y})`}>
      <rect
        x={-2}
        y={-NOTE_HEIGHT / 2 - 1}
        width={width}
        height={NOTE_HEIGHT}
        rx={2}
        style={{ fill: 'var(--card)' }}
      />
      <text dy="0.34em" className="note">
        <tspan className={wins ? 'strong' : 'ink'}>
          {noteWidth([first!]) <= room ? first : shortened(first!, room, NOTE_SIZE)}
        </tspan>
        {others.map((note) => ` · ${note}`).join('')}
      </text>
    </g>
  );
}

export function PhaseBars({
  bars,
  deadline: { us: deadlineUs, name: deadlineName },
  width,
  height,
}: { bars: PhaseBar[]; deadline: Deadline } & Size) {
  const id = useId();
  const left = Math.min(0.32 * width, Math.max(...bars.map(({ label }) => textWidth(label, 14)))) + 12;
  const bottom = height - BOTTOM;
  const pitch = (bottom - TOP) / bars.length;
  // Where rows are tight, the value and the mark of its status share one line.
  const tight = pitch < 30;
  const brief = ({ value, status }: PhaseBar) => `${value} ${status.slice(0, 1)}`;
  const widthOf = (bar: PhaseBar) =>
    tight ? textWidth(brief(bar)) : Math.max(textWidth(bar.value, 14), textWidth(bar.status));
  const right = width - Math.max(...bars.map(widthOf)) - 14;
  const totals = bars.map(({ phasesUs }) => (phasesUs ? totalOf(phasesUs) : 0));
  // A deadline far beyond every bar would leave nothing else to see.
  const showsDeadline = deadlineUs < FARTHEST_DEADLINE * Math.max(...totals) || Math.max(...totals) === 0;
  const toScale = totals.filter((total) => total <= MOST_DEADLINES * deadlineUs);
  const longest = Math.max(
    showsDeadline ? 1.25 * deadlineUs : 1.25 * Math.max(...totals),
    Math.max(...toScale) * (toScale.length < totals.length ? SQUEEZED_LEAD : 1),
  );
  const unit = timeUnit(longest);
  const x = scaleLinear([0, longest / unit.us], [left, right]);
  const ticks = x.ticks(Math.max(2, (right - left) / 80));
  const tickText = (i: number) => `${number(ticks[i]!)}${i === ticks.length - 1 ? ` ${unit.name}` : ''}`;
  // The last label has the unit, so crowded labels are thinned from that end.
  const labelRoom = textWidth(tickText(ticks.length - 1)) + 2;
  const labelEvery = Math.ceil(labelRoom / (x(ticks[1] ?? 1) - x(0)));
  const hasNotes = bars.some(({ notes }) => notes);
  const thickness = Math.min(
    28,
    hasNotes ? Math.max(THINNEST_BAR, 0.85 * pitch - NOTE_HEIGHT) : 0.62 * pitch,
  );
  const barY = hasNotes ? NOTE_HEIGHT / 2 : 0;
  const deadlineX = x(deadlineUs / unit.us);
  const used = PHASES.filter((phase) => bars.some(({ phasesUs }) => phasesUs?.[phase]));
  const key = [...used, ...(totals.some((total) => total > longest) ? [SQUEEZED] : [])];

  return (
    <>
      {ticks.map((tick, i) => (
        <g key={tick} transform={`translate(${x(tick)})`}>
          <line className="grid" y1={TOP} y2={bottom} />
          {(ticks.length - 1 - i) % labelEvery === 0 && (
            <text y={bottom + 16} textAnchor="middle">
              {tickText(i)}
            </text>
          )}
        </g>
      ))}
      {bars.map(({ label, color, phasesUs, value, status, failed }, i) => {
        const squeezed = totals[i]! > longest;
        const pixelsPerUs = squeezed ? (right - left - 10) / totals[i]! : (right - left) / longest;
        return (
          <g key={i} transform={`translate(0,${TOP + (i + 0.5) * pitch})`} data-bar={label}>
            <Hatches id={`${id}-${i}`} color={color} />
            {wrapped(label, left - 11, tight ? 1 : 2, tight ? 12 : 14).map((text, row, { length }) => (
              <text
                key={row}
                y={15 * (row - (length - 1) / 2)}
                dy="0.34em"
                className={tight ? 'strong' : 'strong large'}
              >
                {text}
              </text>
            ))}
            <g transform={`translate(${left},${barY})`}>
              {phasesUs && (
                <Segments
                  id={`${id}-${i}`}
                  deadlineX={deadlineX - left}
                  {...{ color, phasesUs, pixelsPerUs, thickness }}
                />
              )}
            </g>
            {squeezed && (
              <path
                d={`M${right - 9},${barY - thickness / 2}l10,${thickness / 2}l-10,${thickness / 2}z`}
                style={{ fill: color }}
              />
            )}
            {tight ? (
              <text x={width} dy="0.34em" textAnchor="end" className={failed ? 'bad' : 'strong'}>
                {brief(bars[i]!)}
              </text>
            ) : (
              <>
                <text x={width} y={-3} textAnchor="end" className="strong large">
                  {value}
                </text>
                <text x={width} y={12} textAnchor="end" className={failed ? 'bad' : undefined}>
                  {status}
                </text>
              </>
            )}
          </g>
        );
      })}
      {showsDeadline && <line className="rule bold" x1={deadlineX} x2={deadlineX} y1={TOP - 4} y2={bottom} />}
      {bars.map(
        ({ notes = [], wins }, i) =>
          notes.length > 0 && (
            <Notes
              key={i}
              {...{ notes, wins }}
              x={left}
              y={TOP + (i + 0.5) * pitch - thickness / 2}
              room={width - left - 4 - (tight ? widthOf(bars[i]!) : textWidth(bars[i]!.value, 14))}
            />
          ),
      )}
      <text
        x={showsDeadline ? deadlineX : right}
        y={TOP - 10}
        textAnchor={showsDeadline ? 'middle' : 'end'}
        className="strong"
      >
        {showsDeadline ? deadlineName : `${deadlineName} at ${duration(deadlineUs)} →`}
      </text>
      <Key id={`${id}-key`} entries={key} y={height - 8} {...{ left, width }} />
    </>
  );
}
