// The animated network. React lays the canvas out, and the world's renderer owns its pixels.
import { useEffect, useRef, type MouseEvent } from 'react';
import { tabulate } from '../../sim/engine/delivery.ts';
import type { About } from '../../sim/scenarios/marks.ts';
import { useSize } from '../ui/use-size.ts';
import type { LabStore, Shown } from './store.ts';
import { PALETTE, type Palette, type Target, type WorldView } from './worlds/world-view.ts';

interface Props {
  lab: LabStore;
  run: Shown;
  view: WorldView;
  lane: number;
  color: string;
  /** Changes with the theme, whose colours the canvas must read again. */
  dark: boolean;
  onOpen: (about: About) => void;
  onList: () => void;
}

/** A canvas knows no CSS variables, so each colour is resolved on its element. */
function paletteOn(element: HTMLElement, lane: string): Palette {
  const resolved = (color: string) => {
    element.style.color = color;
    return getComputedStyle(element).color;
  };
  return { ...tabulate(PALETTE, (name) => resolved(`var(--${name})`)), lane: resolved(lane) };
}

export function WorldCard({ lab, run, view, lane, color, dark, onOpen, onList }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const targets = useRef<Target[]>([]);
  const size = useSize(area);
  const { player } = lab;

  useEffect(() => {
    if (!size) return;
    const element = canvas.current!;
    const context = element.getContext('2d')!;
    const palette = paletteOn(element, color);
    const draw = () => {
      const { time, lingerNs, marks } = player;
      element.width = Math.round(size.width * devicePixelRatio);
      element.height = Math.round(size.height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
      targets.current = view.draw(context, { ...size, time, lingerNs, marks, palette });
    };
    draw();
    void document.fonts.ready.then(() => player.control({}));
    return player.subscribe(draw);
  }, [player, view, size, color, dark]);

  const targetAt = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent) =>
    targets.current.find(
      ({ x, y, width, height }) => Math.abs(offsetX - x) <= width / 2 && Math.abs(offsetY - y) <= height / 2,
    );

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
          {run.lanes.map(({ label }, i) => (
            <option key={label} value={i}>
              showing {label}
            </option>
          ))}
        </select>
        <button className="quiet" onClick={onList}>
          Messages
        </button>
      </header>
      <div className="plot" ref={area}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${view.description} The Messages button lists what it shows.`}
          onMouseMove={(event) => (event.currentTarget.style.cursor = targetAt(event) ? 'pointer' : '')}
          onClick={(event) => {
            const target = targetAt(event);
            if (target) onOpen(target.about);
          }}
        />
      </div>
    </section>
  );
}
