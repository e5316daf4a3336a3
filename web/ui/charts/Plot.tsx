// Draws a figure on the page, and shows the values under the pointer. Every chart in every view is drawn here.
import { useMemo, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { outline } from '../../../sim/charts/drawing.ts';
import type { Drawing, Font, Reading, Shape, Spot } from '../../../sim/charts/drawing.ts';
import type { Figure } from '../../../sim/charts/figure.ts';
import { layOut } from '../../../sim/charts/layout.ts';
import { BASELINE } from '../../../sim/charts/text.ts';
import { asText, cssColor } from '../colors.ts';
import { useMagnification } from '../modes.ts';
import { useSize, type Size } from '../use-size.ts';

/** Present mode magnifies a chart only as far as leaves it this much room. */
const LEAST = { width: 280, height: 160 };

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

/** The width has a little to spare, since the font may not have loaded yet. */
function textWidth(text: string, { size, bold }: Font): number {
  ruler.font = `${bold ? 600 : 400} ${size}px "Inter Variable", sans-serif`;
  return 1.05 * ruler.measureText(text).width;
}

function magnified(figure: Figure, room: Size, wanted: number, ownHeight: boolean) {
  const at = (scale: number) => {
    const width = Math.floor(room.width / scale);
    const height = ownHeight ? undefined : Math.floor(room.height / scale);
    return { scale, width, drawing: layOut(figure, { width, height, textWidth }) };
  };
  const free = ownHeight ? Infinity : room.height;
  const first = at(Math.max(1, Math.min(wanted, room.width / LEAST.width, free / LEAST.height)));
  const fitting = Math.max(1, free / first.drawing.height);
  return fitting < first.scale - 0.001 ? at(fitting) : first;
}

function elementOf(shape: Shape, key: number): ReactNode {
  if ('shapes' in shape) {
    const data = Object.entries(shape.data).map(([name, value]) => [`data-${name}`, value] as const);
    return (
      <g key={key} {...Object.fromEntries(data)}>
        {shape.shapes.map(elementOf)}
      </g>
    );
  }
  if ('d' in shape) {
    const { d, fill, stroke, width, dash, opacity } = shape;
    const style = { fill: fill ? cssColor(fill) : 'none', stroke: stroke && cssColor(stroke) };
    return (
      <path key={key} {...{ d, opacity, style }} strokeWidth={width} strokeDasharray={dash?.join(' ')} />
    );
  }
  const { text, at, size, color, bold, anchor, turn = 0 } = shape;
  return (
    <text
      key={key}
      y={BASELINE * size}
      transform={`translate(${at.join()}) rotate(${-turn})`}
      textAnchor={anchor}
      fontSize={size}
      fontWeight={bold ? 600 : 400}
      style={{ fill: color.startsWith('#') ? asText(cssColor(color)) : cssColor(color) }}
    >
      {text}
    </text>
  );
}

function Highlight({ reading: { box, rows }, className }: { reading: Reading; className: string }) {
  return (
    <g className={className}>
      <path d={outline(box)} />
      {rows.map(
        ({ spot, color }, i) =>
          spot && <circle key={i} cx={spot[0]} cy={spot[1]} r={4} style={{ stroke: cssColor(color!) }} />,
      )}
    </g>
  );
}

/** A popover lies above everything else, so no card or dialog clips it. */
const showPopover = (element: HTMLElement | null) => element?.showPopover();

function Tooltip({ reading: { title, rows }, at: [left, top] }: { reading: Reading; at: Spot }) {
  const away = (isFarSide: boolean) => (isFarSide ? 'calc(-100% - 12px)' : '12px');
  const translate = `${away(left > innerWidth / 2)} ${away(top > innerHeight / 2)}`;
  return (
    <div
      ref={showPopover}
      popover="manual"
      role="tooltip"
      className="chart-tooltip"
      style={{ left, top, translate }}
    >
      <b>{title}</b>
      {rows.map(({ label, text, color }, i) => (
        <p key={i}>
          {color && <i style={{ background: cssColor(color) }} />}
          <span>{label}</span>
          <b>{text}</b>
        </p>
      ))}
    </div>
  );
}

/** The spot of a pointer event, in the units of the drawing. */
export function spotOf({ clientX, clientY, currentTarget }: MouseEvent<SVGGraphicsElement>): Spot {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse());
  return [x, y];
}

export interface PlotProps {
  figure: Figure;
  /** What the chart shows, for those who cannot see it. */
  sentence: string;
  /** If this is set, the plot takes the height that suits its figure, instead of filling its container. */
  ownHeight?: boolean;
  /** Lets the user choose a place in the figure. Places are as `Drawing.placeAt` gives them. */
  choice?: { place: number[]; onHover: (place?: number[]) => void; onPick: (place: number[]) => void };
  /** Draws over the figure, for example a playhead. */
  overlay?: (drawing: Drawing) => ReactNode;
}

export function Plot({
  figure,
  sentence,
  ownHeight = false,
  choice,
  overlay,
  className = '',
}: PlotProps & { className?: string }) {
  const area = useRef<HTMLDivElement>(null);
  const room = useSize(area);
  const wanted = useMagnification();
  const [hover, setHover] = useState<{ place: number[]; at: Spot }>();
  const laidOut = useMemo(
    () => (room?.width ? magnified(figure, room, wanted, ownHeight) : undefined),
    [figure, room, wanted, ownHeight],
  );
  const elements = useMemo(() => laidOut?.drawing.shapes.map(elementOf), [laidOut]);
  if (!laidOut) return <div className={`plot ${className}`} ref={area} />;

  const { scale, width, drawing } = laidOut;
  const { plot, read, placeAt } = drawing;
  const height = Math.floor(drawing.height * scale);
  const hovered = hover && read(hover.place);
  const chosen = choice && read(choice.place);
  function point(place: number[] | undefined, { clientX, clientY }: MouseEvent) {
    if (String(place) !== String(hover?.place)) choice?.onHover(place);
    setHover(place && { place, at: [clientX, clientY] });
  }
  return (
    <div
      className={`plot ${className}`}
      ref={area}
      style={ownHeight ? { flex: 'none', height } : undefined}
      tabIndex={!ownHeight && height > room!.height + 1 ? 0 : undefined}
    >
      <svg
        className="chart"
        width={width * scale}
        height={height}
        viewBox={`0 0 ${width} ${drawing.height}`}
        role="img"
        aria-label={sentence}
      >
        {elements}
        {chosen && <Highlight reading={chosen} className="marked" />}
        {hovered && !chosen && <Highlight reading={hovered} className="hovered" />}
        <g
          onPointerMove={(event) => point(placeAt(spotOf(event)), event)}
          onPointerDown={(event) => point(placeAt(spotOf(event)), event)}
          onPointerLeave={(event) => point(undefined, event)}
          onClick={(event) => choice?.onPick(placeAt(spotOf(event))!)}
        >
          <path className="target" d={outline(plot)} cursor={choice && 'pointer'} />
          {overlay?.(drawing)}
        </g>
      </svg>
      {hovered && <Tooltip reading={hovered} at={hover.at} />}
    </div>
  );
}
