// The animated network. React lays the canvas out, and the kind's `WorldView` draws on it.
import { useEffect, useRef, type PointerEvent } from 'react';
import { tabulate } from '../../../sim/engine/delivery.ts';
import { badgedLabel } from '../../../sim/run/badges.ts';
import type { TracedMessage, TraceEvent } from '../../../sim/run/trace-events.ts';
import { DialogButton } from '../../ui/Dialog.tsx';
import { resultsHidden, useMode } from '../../ui/modes.ts';
import { useSize } from '../../ui/use-size.ts';
import { useControl } from '../../ui/use-control.tsx';
import { AttackDialog } from './AttackDialog.tsx';
import { intervene } from './controls/change.ts';
import { LinkList } from './LinkList.tsx';
import type { LabStore, Shown } from '../../state/store.ts';
import { PALETTE, type Palette, type Target, type WorldView } from './worlds/world-view.ts';

/** The list of lanes has no room for "showing" before a longer name. */
const LONGEST_PREFIXED_NAME = 16;

const SMALLEST_TEXT = 9;
const SMALLEST_PROJECTED_TEXT = 14;

/** A finger is less exact than a mouse, so it may miss a target by this many pixels. */
const FINGER_REACH = 10;

interface Props {
  lab: LabStore;
  run: Shown;
  view: WorldView;
  lane: number;
  color: string;
  /** When the theme changes, the canvas must read its colours again. */
  dark: boolean;
  /** How many times larger than usual the scene is drawn. */
  scale: number;
  onOpen: (about: TracedMessage) => void;
  onList: () => void;
}

/** A canvas cannot use CSS variables, so each colour is resolved on its element. */
function paletteOn(element: HTMLElement, lane: string): Palette {
  const resolved = (color: string) => {
    element.style.color = color;
    return getComputedStyle(element).color;
  };
  return { ...tabulate(PALETTE, (name) => resolved(`var(--${name})`)), lane: resolved(lane) };
}

/** During a vote the scene shows where the nodes are, but not what happens to them. */
const positionsIn = (events: readonly TraceEvent[]): TraceEvent[] =>
  events.flatMap((event) => (event.type === 'node' ? { ...event, backlog: 0 } : []));

export function WorldCard({ lab, run, view, lane, color, dark, scale, onOpen, onList }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const targets = useRef<Target[]>([]);
  const held = useRef<{ target: Target; dragging?: { x: number; y: number } }>(undefined);
  const size = useSize(area);
  const voting = useMode(resultsHidden);
  const control = useControl(view.title);
  const { player } = lab;
  const readOnly = lab.getState().hidden.includes('actions');
  const laneResult = voting ? undefined : run.result.lanes[lane];

  useEffect(() => {
    if (!size) return;
    const element = canvas.current!;
    const context = element.getContext('2d')!;
    const palette = paletteOn(element, color);
    const draw = () => {
      const { time, lingerNs } = player;
      const events = voting ? positionsIn(player.events) : player.events;
      const pixels = {
        width: Math.round(size.width * devicePixelRatio),
        height: Math.round(size.height * devicePixelRatio),
      };
      // Setting even the same size would make the browser resolve the canvas's style and fonts again.
      if (element.width !== pixels.width || element.height !== pixels.height) Object.assign(element, pixels);
      context.reset();
      context.scale(scale * devicePixelRatio, scale * devicePixelRatio);
      const [width, height] = [size.width / scale, size.height / scale];
      const { dragging } = held.current ?? {};
      const drawn = view.draw(context, {
        width,
        height,
        smallestText: scale > 1 ? SMALLEST_PROJECTED_TEXT / scale : SMALLEST_TEXT,
        time,
        lingerNs,
        events,
        lane: laneResult,
        palette,
        dragging,
        readOnly,
      });
      element.toggleAttribute('data-ready', player.ready);
      targets.current = drawn.filter(({ about }) => !readOnly || about);
    };
    draw();
    void document.fonts.ready.then(() => player.control({}));
    return player.subscribe(draw);
  }, [player, view, size, color, dark, scale, voting, readOnly, laneResult]);

  // A finger scrolls the page, unless it lands on something that can be dragged. React's own listener is passive.
  useEffect(() => {
    const element = canvas.current!;
    const keepStill = (event: TouchEvent) => held.current?.target.drop && event.preventDefault();
    element.addEventListener('touchstart', keepStill, { passive: false });
    return () => element.removeEventListener('touchstart', keepStill);
  }, []);

  const pointOf = ({ nativeEvent }: PointerEvent) => ({
    x: nativeEvent.offsetX / scale,
    y: nativeEvent.offsetY / scale,
  });
  const reachOf = ({ pointerType }: PointerEvent) => (pointerType === 'touch' ? FINGER_REACH : 0);
  function covers({ x, y, width, height }: Target, event: PointerEvent, reach: number): boolean {
    const point = pointOf(event);
    return Math.abs(point.x - x) <= width / 2 + reach && Math.abs(point.y - y) <= height / 2 + reach;
  }
  const targetAt = (event: PointerEvent) =>
    targets.current.find((target) => covers(target, event, 0)) ??
    targets.current.find((target) => covers(target, event, reachOf(event)));

  function press(event: PointerEvent<HTMLCanvasElement>): void {
    const target = targetAt(event);
    held.current = target && { target };
    if (target?.drop) event.currentTarget.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent<HTMLCanvasElement>): void {
    const hold = held.current;
    const over = hold?.target ?? targetAt(event);
    event.currentTarget.style.cursor = over ? (over.drop ? 'grab' : 'pointer') : '';
    if (!hold?.target.drop || (!hold.dragging && covers(hold.target, event, reachOf(event)))) return;
    held.current = { ...hold, dragging: pointOf(event) };
    player.control({});
  }

  function release(): void {
    const { target, dragging } = held.current ?? {};
    held.current = undefined;
    if (dragging) control.attempt(() => intervene(lab, target!.drop!(dragging.x, dragging.y)));
    else if (target?.press) control.attempt(() => intervene(lab, target.press!));
    else if (target?.about && player.ready) onOpen(target.about);
  }

  return (
    <section className="card world" aria-label={view.title}>
      <header>
        <h2>{view.title}</h2>
        <select
          className="quiet"
          aria-label="Animated scheme"
          value={lane}
          onChange={({ target }) => lab.showLane(target.selectedIndex)}
        >
          {run.result.lanes.map((one, i) => (
            <option key={one.label} value={i}>
              {badgedLabel(one).length <= LONGEST_PREFIXED_NAME && 'showing '}
              {badgedLabel(one)}
            </option>
          ))}
        </select>
        <button className="quiet" onClick={onList}>
          Messages
        </button>
        {view.links && (
          <DialogButton
            className="quiet"
            dialog={(onClose) => (
              <LinkList {...{ lab, readOnly, onClose }} links={view.links!} lane={laneResult} />
            )}
          >
            Links
          </DialogButton>
        )}
        <DialogButton
          className="quiet"
          hidden={readOnly}
          dialog={(onClose) => <AttackDialog {...{ lab, onClose }} />}
        >
          Attack
        </DialogButton>
      </header>
      {control.error}
      <div className="plot" ref={area}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${view.description} The Messages button lists what it shows.`}
          onPointerDown={press}
          onPointerMove={move}
          onPointerUp={release}
          onPointerCancel={() => (held.current = undefined)}
        />
      </div>
    </section>
  );
}
