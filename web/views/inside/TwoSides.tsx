import { sameBytes, type Bytes } from '../../../sim/base/bytes.ts';
import { narrow, useMode } from '../../ui/modes.ts';
import { Arrow, Chip, Label, Power, Show, Strip, Subject } from './drawing.tsx';
import { brief } from './digits.ts';

interface Props {
  /** The y coordinate at which the two sides meet. */
  y: number;
  name: string;
  expected: Bytes;
  s: Bytes;
  e: number;
  power: Bytes;
  sChanged: boolean;
  raised: boolean;
  met: boolean;
}

const APART = 24;
const MIDDLE = 540;

/**
 * Draws the two sides of an RSA equation: the value expected from the message, above the one computed from the
 * signature.
 */
export function TwoSides({ y, name, expected, s, e, power, sChanged, raised, met }: Props) {
  const equal = sameBytes(expected, power);
  const tone = met ? (equal ? 'good' : 'bad') : 'lit';
  const shifted = (by: number) => ({ transform: `translateY(${met ? 0 : by}px)` });
  // On a phone the two sides are shorter, so that they fit the screen together with their names and the sign.
  const width = useMode(narrow) ? 208 : 520;
  const [left, right] = [MIDDLE - width / 2, MIDDLE + width / 2];
  const side = (at: number, bytes: Bytes) =>
    bytes.length > 1 ? (
      <Strip at={[MIDDLE, at]} {...{ width, bytes, tone }} />
    ) : (
      <Chip at={[MIDDLE, at]} {...{ width, tone }}>
        {brief(bytes)}
      </Chip>
    );
  return (
    <>
      <Subject x={MIDDLE - 56} />
      <g className="moves" style={shifted(-APART)}>
        <Label at={[left - 14, y - 18]} look="end strong">
          {name}
        </Label>
        {side(y - 18, expected)}
      </g>
      <Show when={raised}>
        <g className="moves" style={shifted(APART)}>
          <Label at={[left - 244, y + 18]} look="strong">
            s
          </Label>
          <Chip at={[left - 190, y + 18]} tone={sChanged ? 'bad' : 'lit'}>
            {brief(s)}
          </Chip>
          <Arrow
            through={[
              [left - 152, y + 18],
              [left - 84, y + 18],
            ]}
          />
          <Label at={[left - 14, y + 18]} look="end strong">
            <Power base="s" exponent={e} />
          </Label>
          {side(y + 18, power)}
        </g>
      </Show>
      <Show when={met} order={3}>
        <Label at={[right + 46, y]} look={`huge ${tone}`}>
          {equal ? '=' : '≠'}
        </Label>
      </Show>
    </>
  );
}
