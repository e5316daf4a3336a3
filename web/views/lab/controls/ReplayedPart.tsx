// The message rate of a capture or a table of messages, on which the user chooses the part to replay.
import { useId, useState, type KeyboardEvent, type PointerEvent } from 'react';
import { clamp } from '../../../../sim/base/math.ts';
import { number, plural } from '../../../../sim/base/wording.ts';
import type { Drawing } from '../../../../sim/charts/drawing.ts';
import type { ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import { LONGEST_RUN_S } from '../../../../sim/run/common-params.ts';
import type { ReplayedPart as Part } from '../../../../sim/kinds/substation/replay.ts';
import { DataButton, type Chart } from '../../../ui/charts/ChartCard.tsx';
import { Plot, spotOf } from '../../../ui/charts/Plot.tsx';
import { fromZero } from '../../../../sim/features/lab/charts/lane-charts.ts';
import type { LabStore } from '../../../state/store.ts';
import { useControl } from '../../../ui/use-control.tsx';
import { change } from './change.ts';
import './replayed-part.css';

/** A pointer that moves fewer pixels than this has clicked. */
const DRAG_PX = 4;
/** The selection is drawn at least this wide, so that a short part of a long capture is visible. */
const LEAST_WIDTH_PX = 3;
/** Page Up moves the part by this share of the recording. A first click selects this share too. */
const LARGE_STEP = 0.1;

interface Stretch {
  startMs: number;
  lengthMs: number;
}

interface Props {
  lab: LabStore;
  part: Part;
  /** The scenario as the controls show it. */
  values: ScenarioInput;
}

function afterKey({ key, shiftKey }: KeyboardEvent, { startMs, lengthMs }: Stretch, spanMs: number) {
  const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[key];
  if (direction && shiftKey) return { startMs, lengthMs: lengthMs * 2 ** direction };
  const moveMs = direction
    ? direction * Math.ceil(lengthMs / 2)
    : { PageDown: -LARGE_STEP * spanMs, PageUp: LARGE_STEP * spanMs, Home: -spanMs, End: spanMs }[key];
  return moveMs === undefined ? undefined : { startMs: startMs + moveMs, lengthMs };
}

export function ReplayedPart({ lab, part, values }: Props) {
  const { of, spanMs, rates } = part;
  const id = useId();
  const title = `Part of the ${of} to replay`;
  const control = useControl(title);
  const submit = (keys: ScenarioInput) => control.attempt(() => change(lab, keys));
  /** Where a drag began and where it is now, in pixels from the plot's left edge. */
  const [drag, setDrag] = useState<{ from: number; to: number }>();

  const warmupMs = 1000 * Number(values.warmupS);
  const startMs = Math.round(1000 * Number(values.captureStartS));
  const endMs = Math.min(spanMs, startMs + Math.round(warmupMs + 1000 * Number(values.durationS)));
  const chosen = { startMs, lengthMs: endMs - startMs };
  const isWhole = chosen.lengthMs === spanMs;
  const range = `${startMs / 1000} s to ${endMs / 1000} s`;

  function choose(stretch: Stretch) {
    const durationMs = clamp(
      Math.round(Math.min(spanMs, stretch.lengthMs) - warmupMs),
      1,
      1000 * LONGEST_RUN_S,
    );
    const latestMs = Math.max(0, spanMs - warmupMs - durationMs);
    submit({
      captureStartS: Math.round(clamp(stretch.startMs, 0, latestMs)) / 1000,
      durationS: durationMs / 1000,
    });
  }

  /** A run that leaves out the file's defaults would start at zero if its start were unset. */
  const chooseBusiest = () =>
    submit({ captureStartS: values.fileDefaults === false ? part.busiestStartMs / 1000 : undefined });

  function onKeyDown(event: KeyboardEvent) {
    const stretch = afterKey(event, chosen, spanMs);
    if (!stretch) return;
    event.preventDefault();
    choose(stretch);
  }

  function selection({ x, plot: { left, right, top, bottom } }: Drawing) {
    const pixelOf = (event: PointerEvent<SVGRectElement>) => clamp(spotOf(event)[0], left, right);
    // Times are rounded to the largest power of ten that is shorter than one pixel.
    const stepMs = 10 ** Math.max(0, Math.floor(Math.log10(spanMs / (right - left))));
    const rounded = (ms: number) => stepMs * Math.round(ms / stepMs);
    const timeAt = (pixel: number) => rounded(1000 * x.invert(pixel));
    const dragged = drag && Math.abs(drag.to - drag.from) >= DRAG_PX;
    const [from, to] = dragged
      ? [Math.min(drag.from, drag.to), Math.max(drag.from, drag.to)]
      : [x(startMs / 1000), x(endMs / 1000)];

    function release() {
      if (!drag) return;
      setDrag(undefined);
      const lengthMs = isWhole ? rounded(LARGE_STEP * spanMs) : chosen.lengthMs;
      if (dragged) choose({ startMs: timeAt(from), lengthMs: timeAt(to) - timeAt(from) });
      else choose({ startMs: timeAt(drag.from) - lengthMs / 2, lengthMs });
    }

    const width = Math.max(LEAST_WIDTH_PX, to - from);
    return (
      <>
        <rect className="chosen" x={(from + to - width) / 2} y={top} width={width} height={bottom - top} />
        <rect
          className="seek"
          width="100%"
          height="100%"
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            setDrag({ from: pixelOf(event), to: pixelOf(event) });
          }}
          onPointerMove={(event) => drag && setDrag({ ...drag, to: pixelOf(event) })}
          onPointerUp={release}
          onPointerCancel={() => setDrag(undefined)}
        />
      </>
    );
  }

  const stepS = spanMs / 1000 / rates.length;
  const points = rates.flatMap((y, i) => [i, i + 1].map((edge) => ({ x: edge * stepS, y })));
  const chart: Chart = {
    name: 'message-rate',
    sentence: `The ${of} holds ${plural(part.allMessages, 'message')}, at up to ${number(Math.max(...rates))} a second.`,
    figure: {
      type: 'lines',
      title: 'Message rate',
      notes: [`The rates are counted from the ${of}.`],
      x: fromZero('Time', 's'),
      y: fromZero('Messages', '/s'),
      series: [{ label: '', color: 'muted', points }],
      table: { columns: ['from s', 'messages/s'], rows: rates.map((rate, i) => [i * stepS, rate]) },
    },
  };
  return (
    <section className="replayed-part" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <DataButton {...chart} />
      </header>
      <div
        className="rate-plot"
        role="slider"
        tabIndex={0}
        aria-labelledby={id}
        aria-describedby={`${id}-help`}
        aria-valuemin={0}
        aria-valuemax={spanMs / 1000}
        aria-valuenow={startMs / 1000}
        aria-valuetext={range}
        onKeyDown={onKeyDown}
      >
        <Plot {...chart} overlay={selection} />
      </div>
      <p>
        {range}: {number(part.messages)} of {plural(part.allMessages, 'message')}
      </p>
      {control.error}
      {isWhole ? (
        <p className="hint">Drag across the plot to choose a part.</p>
      ) : (
        <p className="shortcuts">
          <button className="link" onClick={chooseBusiest}>
            Busiest stretch
          </button>
          {spanMs <= 1000 * LONGEST_RUN_S && (
            <button className="link" onClick={() => choose({ startMs: 0, lengthMs: spanMs })}>
              Whole {of}
            </button>
          )}
        </p>
      )}
      <p id={`${id}-help`} className="hint keyboard-help">
        Arrow keys move the part. With Shift, they resize it.
      </p>
    </section>
  );
}
