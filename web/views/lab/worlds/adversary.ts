// Draws the labels that show an attack and its effects.
import { clamp } from '../../../../sim/base/math.ts';
import type { AttackKind } from '../../../../sim/run/adversary/params.ts';
import { recent } from './events.ts';
import type { Pen, CanvasPoint } from './pen.ts';
import type { Moment } from './world-view.ts';

const ATTACK_LABELS: Record<AttackKind, string> = {
  forge: 'forging',
  tamper: 'tampering',
  replay: 'replaying',
  flood: 'flooding',
  compromise: 'compromised',
};

/** Draws a red label `rise` pixels above a point, or below it if there is no room above. */
export function drawTag(
  pen: Pen,
  text: string,
  at: CanvasPoint,
  rise: number,
  { palette, width }: Moment,
): void {
  const size = { width: 6.4 * text.length + 14, height: 18 };
  const centre = {
    x: clamp(at.x, size.width / 2, width - size.width / 2),
    y: at.y - rise < size.height / 2 ? at.y + rise : at.y - rise,
  };
  pen.line(at, centre, palette.bad);
  pen.box({ ...centre, ...size }, 9, palette.bad);
  pen.text(text, centre, { color: palette.card, size: 11, weight: 600, room: size.width - 8 });
}

export function drawAdversary(
  pen: Pen,
  moment: Moment,
  placeOf: (node: number) => CanvasPoint | undefined,
  riseAt: (node: number) => number = () => 18,
): void {
  for (const [node, kind] of new Map(recent(moment, 'attack').map((event) => [event.node, event.kind]))) {
    const at = placeOf(node);
    if (at) drawTag(pen, ATTACK_LABELS[kind], at, riseAt(node), moment);
  }
}
