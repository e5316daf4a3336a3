// Draws one hop's work in two rows, one for h and one for x. Verification runs the same drawing from right to left.
import { sameBytes, type Bytes } from '../../../../sim/base/bytes.ts';
import type { Layer } from '../../../../sim/features/inside/aggregate.ts';
import { Arrow, Chip, Label, type DrawingTone } from '../drawing.tsx';
import { brief, printable } from '../digits.ts';

const MOST_LETTERS = 30;
const [R_Y, H_Y, X_Y] = [158, 222, 340];
const [IN_X, OUT_X] = [80, 600];

const Xor = ({ x, y }: { x: number; y: number }) => (
  <path className="xor" d={`M${x - 13} ${y}a13 13 0 1 0 26 0a13 13 0 1 0 -26 0h26M${x} ${y - 13}v26`} />
);

function messageText(message: Bytes): string {
  const letters = Array.from(message, (byte) => (byte === 32 ? ' ' : printable(byte)));
  if (!letters.every(Boolean)) return `${brief(message, 24)}…`;
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join('')}…` : letters.join('');
}

interface RailsProps {
  layer: Layer;
  /** The same hop as it was signed, if this one is being peeled. */
  signed?: Layer;
  message: Bytes;
  edited: boolean;
  judged: boolean;
}

export function Rails({ layer, signed, message, edited, judged }: RailsProps) {
  const along = (y: number, ...xs: [number, number]) => (
    <Arrow through={(signed ? xs.reverse() : xs).map((x) => [x, y])} />
  );
  const value = (x: number, y: number, of: (layer: Layer) => Bytes, tone: DrawingTone = 'lit') => (
    <Chip at={[x, y]} width={100} tone={signed && !sameBytes(of(signed), of(layer)) ? 'bad' : tone}>
      {brief(of(layer), 8)}
    </Chip>
  );
  const end = (y: number, name: 'h' | 'x') => {
    const zero = layer.before[name].every((byte) => byte === 0);
    return (
      <>
        <Label at={[12, y]} look="big">
          {name}
        </Label>
        {value(IN_X, y, ({ before }) => before[name], judged ? (zero ? 'good' : 'bad') : 'lit')}
        {judged && (
          <Label at={[IN_X, y + 34]} look={`big ${zero ? 'good' : 'bad'}`}>
            {zero ? '= 0' : '≠ 0'}
          </Label>
        )}
        {value(OUT_X, y, ({ after }) => after[name])}
        <Label at={[664, y]} look="big">
          {name}
        </Label>
      </>
    );
  };
  return (
    <>
      <Label at={[12, 98]} look="big">
        m
      </Label>
      <Chip at={[190, 98]} width={320} tone={edited ? 'bad' : 'ink'}>
        {messageText(message)}
      </Chip>
      <Arrow
        through={[
          [200, 113],
          [200, R_Y - 17],
        ]}
      />
      <Label at={[142, R_Y]} look="end">
        H(key, r, x, m)
      </Label>
      {value(200, R_Y, ({ digest }) => digest, 'plain')}
      <Arrow
        through={[
          [OUT_X - 52, R_Y],
          [253, R_Y],
        ]}
      />
      {value(OUT_X, R_Y, ({ r }) => r)}
      <Label at={[664, R_Y]} look="big">
        r
      </Label>
      <Arrow
        through={[
          [200, R_Y + 15],
          [200, H_Y - 15],
        ]}
      />

      {end(H_Y, 'h')}
      {along(H_Y, IN_X + 52, 185)}
      <Xor x={200} y={H_Y} />
      {along(H_Y, 215, OUT_X - 52)}
      <Arrow
        through={[
          [300, H_Y],
          [300, 261],
        ]}
      />
      {value(300, 278, ({ mask }) => mask, 'plain')}
      <Label at={[358, 278]} look="start">
        mask G(h)
      </Label>
      <Arrow
        through={[
          [300, 293],
          [300, X_Y - 15],
        ]}
      />

      {end(X_Y, 'x')}
      {along(X_Y, IN_X + 52, 285)}
      <Xor x={300} y={X_Y} />
      {along(X_Y, 315, 368)}
      <Chip at={[430, X_Y]} width={120} height={40} tone="ink" words>
        {signed ? 'public key' : 'private key'}
      </Chip>
      {along(X_Y, 492, OUT_X - 52)}
      <Arrow
        through={
          signed
            ? [
                [583, 382],
                [430, 382],
                [430, X_Y + 22],
              ]
            : [
                [430, X_Y + 20],
                [430, 382],
                [583, 382],
              ]
        }
      />
      <Chip at={[OUT_X, 382]} width={30} tone={signed && signed.b !== layer.b ? 'bad' : 'lit'}>
        {layer.b}
      </Chip>
      <Label at={[664, 382]} look="big">
        b
      </Label>
    </>
  );
}
