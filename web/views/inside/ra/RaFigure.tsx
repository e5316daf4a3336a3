// Draws RA's verification: the hashes of what arrived, their product, and the other side of the equation.
import { sameBytes } from '../../../../sim/base/bytes.ts';
import { TABLES, type RaWalk } from '../../../../sim/features/inside/ra.ts';
import { Arrow, Chip, Label, Stopped } from '../drawing.tsx';
import { brief } from '../digits.ts';
import { TwoSides } from '../TwoSides.tsx';
import { Chain, columnsOf, Field, FIELD_Y, More } from './columns.tsx';
import { SIGNING, Signing } from './Signing.tsx';

function Checking({ walk, step, hostile }: Props) {
  const { signing, checking, e } = walk;
  if (!checking) return <Stopped check={walk.check} />;
  const { hashes, nonce, s, power } = checking;
  // A changed form gives the receiver another number of factors than the sender had.
  const differs = (i: number) =>
    i >= signing.factors.length || !sameBytes(hashes[i]!.hash, signing.factors[i]!.hash);
  const changed = [...hashes.keys()].filter(differs);
  const columns = columnsOf(
    hashes.length,
    changed.find((i) => i >= TABLES - 1),
  );
  return (
    <>
      {columns.map(({ x, index }) => {
        if (index === null) return <More key="more" x={x} y={126} count={hashes.length} />;
        const tone = differs(index) ? 'bad' : 'ink';
        return (
          <g key={index}>
            <Label at={[x, 12]} look="strong">
              {index === 0 ? 'nonce, date' : hashes[index]!.name}
            </Label>
            {index === 0 ? (
              <Chip at={[x, FIELD_Y]} width={88} tone={tone}>
                r {brief(nonce)}
              </Chip>
            ) : (
              <Field {...{ x, tone }} factor={hashes[index]!} />
            )}
            <Arrow
              through={[
                [x, FIELD_Y + 17],
                [x, 109],
              ]}
            />
            <Label at={[x + 14, 83]}>H</Label>
            <Chip at={[x, 126]} tone={differs(index) ? 'bad' : 'lit'}>
              {brief(hashes[index]!.number)}
            </Chip>
          </g>
        );
      })}
      <Chain
        {...{ columns }}
        factors={hashes}
        y={193}
        when
        toneOf={(i) => (i >= (changed[0] ?? Infinity) ? 'bad' : 'plain')}
      />
      <Arrow
        through={[
          [columns.at(-1)!.x, 210],
          [columns.at(-1)!.x, 234],
          [540, 234],
          [540, step === 'verdict' ? 285 : 261],
        ]}
      />
      <TwoSides
        y={320}
        name="product P"
        expected={hashes.at(-1)!.product}
        {...{ s, e, power }}
        sChanged={!hostile && !sameBytes(s, signing.factors.at(-1)!.product)}
        raised={step !== 'hashes'}
        met={step === 'verdict'}
      />
    </>
  );
}

interface Props {
  walk: RaWalk;
  step: string;
  hostile: boolean;
}

export const RaFigure = (props: Props) =>
  SIGNING.includes(props.step) ? <Signing {...props} /> : <Checking {...props} />;
