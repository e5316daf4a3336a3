// One leaf, magnified.
import { sameBytes } from '../../../../sim/base/bytes.ts';
import { BREAK, type Climb } from '../../../../sim/features/inside/lomos.ts';
import { Arrow, Chip, Label } from '../drawing.tsx';
import { brief } from '../digits.ts';

export const SYMBOLS = ['0', '1', 'BREAK'];

const leafValue = ({ levels, offset }: Climb, i: number) =>
  levels[0]!.find(({ index }) => index === offset + i)!.value;

/** With `sent`, this draws the receiver's work on the first changed leaf. Without it, it draws the sender's secrets. */
export function LeafScene({ climb, sent }: { climb: Climb; sent?: Climb }) {
  const wrong = (i: number) =>
    sent?.leaves[i] !== undefined && !sameBytes(leafValue(climb, i), leafValue(sent, i));
  const at = [...climb.leaves.keys()].find(wrong) ?? 1;
  const { symbol, values, digests } = climb.leaves[at]!;
  const genuine = sent?.leaves[at];
  return (
    <>
      <Label at={[20, 50]} look="start strong">
        leaf {climb.offset + at}
      </Label>
      {sent && (
        <Label at={[20, 76]} look={genuine && genuine.symbol !== symbol ? 'start bad' : 'start'}>
          {symbol === BREAK ? 'a BREAK belongs here' : `the message says ${symbol}`}
        </Label>
      )}
      <Label at={[20, 215]} look="start strong">
        digests
      </Label>
      <Label at={[20, 325]} look="start strong">
        {sent ? 'in the proof' : 'secret nonces'}
      </Label>
      <Chip at={[530, 50]} width={190} height={40} tone={wrong(at) ? 'bad' : 'ink'}>
        {brief(leafValue(climb, at), 16)}
      </Chip>
      <Arrow
        through={[
          [530, 108],
          [530, 73],
        ]}
      />
      <Chip at={[530, 124]} width={40} words>
        H
      </Chip>
      {SYMBOLS.map((name, j) => {
        const x = 300 + 230 * j;
        const hashed = !sent || j === symbol;
        const spoiled = genuine !== undefined && !sameBytes(digests[j]!, genuine.digests[j]!);
        return (
          <g key={name}>
            <Arrow
              through={
                j === 1
                  ? [
                      [x, 195],
                      [x, 141],
                    ]
                  : [
                      [x, 195],
                      [x, 124],
                      [530 + 22 * (j - 1), 124],
                    ]
              }
            />
            <Chip at={[x, 215]} width={190} height={40} tone={spoiled ? 'bad' : 'plain'}>
              {brief(digests[j]!, 16)}
            </Chip>
            <Arrow
              through={[
                [x, 305],
                [x, 238],
              ]}
            />
            {hashed ? (
              <Chip at={[x, 274]} width={40} words>
                H
              </Chip>
            ) : (
              <Label at={[x + 10, 274]} look="start">
                as it is
              </Label>
            )}
            <Chip at={[x, 325]} width={190} height={40} tone={hashed ? 'lit' : 'plain'} words={!sent}>
              {sent ? brief(values[j]!, 16) : '32 random bytes'}
            </Chip>
            <Label at={[x, 372]} look="big">
              {name}
            </Label>
          </g>
        );
      })}
    </>
  );
}
