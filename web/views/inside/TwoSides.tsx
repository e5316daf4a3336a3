import { sameBytes, type Bytes } from '../../../sim/base/bytes.ts';
import { Arrow, Chip, Label, Power, Show, Strip } from './drawing.tsx';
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

/**
 * Draws the two sides of an RSA equation: the value expected from the message, above the one computed from the
 * signature.
 */
export function TwoSides({ y, name, expected, s, e, power, sChanged, raised, met }: Props) {
  const equal = sameBytes(expected, power);
  const tone = met ? (equal ? 'good' : 'bad') : 'lit';
  const shifted = (by: number) => ({ transform: `translateY(${met ? 0 : by}px)` });
  const side = (at: number, bytes: Bytes) =>
    bytes.length > 1 ? (
      <Strip at={[540, at]} width={520} {...{ bytes, tone }} />
    ) : (
      <Chip at={[540, at]} width={520} tone={tone}>
        {brief(bytes)}
      </Chip>
    );
  return (
    <>
      <g className="moves" style={shifted(-APART)}>
        <Label at={[266, y - 18]} look="end strong">
          {name}
        </Label>
        {side(y - 18, expected)}
      </g>
      <Show when={raised}>
        <g className="moves" style={shifted(APART)}>
          <Label at={[36, y + 18]} look="strong">
            s
          </Label>
          <Chip at={[90, y + 18]} tone={sChanged ? 'bad' : 'lit'}>
            {brief(s)}
          </Chip>
          <Arrow
            through={[
              [128, y + 18],
              [196, y + 18],
            ]}
          />
          <Label at={[266, y + 18]} look="end strong">
            <Power base="s" exponent={e} />
          </Label>
          {side(y + 18, power)}
        </g>
      </Show>
      <Show when={met} order={3}>
        <Label at={[846, y]} look={`huge ${tone}`}>
          {equal ? '=' : '≠'}
        </Label>
      </Show>
    </>
  );
}
