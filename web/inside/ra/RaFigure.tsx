// One column for each factor. The sender goes down through its tables, and the receiver through its hashes.
import { sameBytes } from '../../../sim/auth/bytes.ts';
import { number } from '../../../sim/scenarios/wording.ts';
import { TABLES, type Factor, type RaWalk, type Table } from '../../../sim/study/inside/ra.ts';
import { Arrow, Chip, Label, Show, Stopped, WIDTH, type Tone } from '../drawing.tsx';
import { brief, hexByte, printable } from '../step.ts';
import { TwoSides } from '../TwoSides.tsx';

const SENDER = ['tables', 'pool', 'lookup', 'token', 'product'];
const FIELD_Y = 42;
const TABLE_Y = 92;
const ROW = 27;

interface Column {
  x: number;
  /** Null stands for all the factors that there is no room for. */
  index: number | null;
}

/** The first factors, and of the rest the one that matters most. */
function columnsOf(count: number, chosen = count - 1): Column[] {
  const indices: Column['index'][] = Array.from({ length: Math.min(count, TABLES + 1) }, (_, i) => i);
  if (count > TABLES + 1) indices.splice(-2, 2, null, chosen);
  const pitch = Math.min(140, WIDTH / indices.length);
  return indices.map((index, i) => ({ index, x: WIDTH / 2 + pitch * (i - (indices.length - 1) / 2) }));
}

const valueText = (kind: Factor['kind'], value: number | null) =>
  value === null ? '–' : kind === 'field' ? hexByte(value) : String(value);

function Field({ x, factor: { kind, value }, tone }: { x: number; factor: Factor; tone: Tone }) {
  const letter = kind === 'field' && value !== null && printable(value);
  return (
    <Chip at={[x, FIELD_Y]} width={88} tone={tone}>
      {valueText(kind, value)}
      {letter && ` “${letter}”`}
    </Chip>
  );
}

function Rows({ x, kind, table, lit }: { x: number; kind: Factor['kind']; table: Table; lit: boolean }) {
  const own = table.rows.findIndex(({ used }) => used);
  return (
    <>
      {kind !== 'token' && <Chip at={[x, TABLE_Y + 2 * ROW]} width={92} height={5 * ROW + 6} />}
      {table.rows.map(({ value, number: entry, used }, row) => {
        const y = TABLE_Y + row * ROW;
        const gone = row < own || (used && lit);
        return kind === 'token' ? (
          <Chip key={row} at={[x, y]} height={ROW - 4} tone={gone ? 'ghost' : 'lit'}>
            {gone ? 'spent' : brief(entry)}
          </Chip>
        ) : (
          <g key={row}>
            <Show when={used && lit}>
              <Chip at={[x, y]} width={92} height={ROW} tone="lit" />
            </Show>
            <Label at={[x - 11, y]} look="end mono faint">
              {valueText(kind, value)}
            </Label>
            <Label at={[x + 41, y]} look="end mono">
              {brief(entry)}
            </Label>
          </g>
        );
      })}
      <Label at={[x, TABLE_Y + 5 * ROW + 4]} look="small">
        {number(table.size)} {kind === 'token' ? 'tokens' : 'rows'}
      </Label>
    </>
  );
}

interface ChainProps {
  columns: Column[];
  factors: Factor[];
  y: number;
  when: boolean;
  toneOf: (index: number) => Tone;
}

/** The running product, under the factors. */
function Chain({ columns, factors, y, when, toneOf }: ChainProps) {
  return columns.map(({ x, index }, i) => {
    // The last column holds the whole product, whichever factor stands above it.
    const upTo = i === columns.length - 1 ? factors.length - 1 : index;
    return (
      <Show key={i} when={when} turn={i}>
        {i > 0 && (
          <Arrow
            through={[
              [columns[i - 1]!.x + 37, y],
              [x - 38, y],
            ]}
          />
        )}
        <Arrow
          through={[
            [x, y - 50],
            [x, y - 17],
          ]}
        />
        {i > 0 && <Label at={[x + 14, y - 35]}>×</Label>}
        <Chip at={[x, y]} tone={upTo === null ? 'ghost' : toneOf(upTo)}>
          {upTo === null ? '…' : brief(factors[upTo]!.product)}
        </Chip>
      </Show>
    );
  });
}

const More = ({ x, y, count }: { x: number; y: number; count: number }) => (
  <Chip at={[x, y]} width={88} tone="ghost">
    +{number(count - TABLES)}
  </Chip>
);

function Signing({ walk: { signing }, reached }: { walk: RaWalk; reached: (step: string) => boolean }) {
  const { factors, tables, nonce } = signing;
  const columns = columnsOf(factors.length);
  const y = 282;
  return (
    <>
      {columns.map(({ x, index }) => {
        if (index === null)
          return (
            <More key="more" x={x} y={reached('lookup') ? y : TABLE_Y + 2 * ROW} count={factors.length} />
          );
        const [factor, table] = [factors[index]!, tables[index]!];
        const isToken = index === 0;
        const taken = reached(isToken ? 'token' : 'lookup');
        const rowY = TABLE_Y + ROW * table.rows.findIndex(({ used }) => used);
        return (
          <Show key={index} when={!isToken || reached('pool')}>
            <Label at={[x, 12]} look="strong">
              {isToken ? 'pool' : factor.name}
            </Label>
            {!taken && (
              <Chip at={[x, FIELD_Y]} width={88} tone="ghost">
                ?
              </Chip>
            )}
            <Show when={taken}>
              {isToken ? (
                <Chip at={[x, FIELD_Y]} width={88} tone="ink">
                  r {brief(nonce)}
                </Chip>
              ) : (
                <>
                  <Field x={x} factor={factor} tone="ink" />
                  <Arrow
                    through={[
                      [x, FIELD_Y + 15],
                      [x, TABLE_Y - 18],
                    ]}
                  />
                </>
              )}
            </Show>
            <Rows {...{ x, table }} kind={factor.kind} lit={taken} />
            <Show
              when={taken}
              turn={isToken ? 0 : 2 + columns.findIndex((column) => column.index === index) / 2}
              from={[0, rowY - y]}
            >
              <Chip at={[x, y]} tone="lit">
                {brief(factor.number)}
              </Chip>
            </Show>
          </Show>
        );
      })}
      <Chain
        {...{ columns, factors }}
        y={y + 67}
        when={reached('product')}
        toneOf={(i) => (i === factors.length - 1 ? 'ink' : 'plain')}
      />
      <Show when={reached('product')} turn={columns.length}>
        <Label at={[columns.at(-1)!.x, 384]} look="strong">
          s
        </Label>
      </Show>
    </>
  );
}

function Checking({ walk, step, hostile }: Props) {
  const { signing, checking, e } = walk;
  if (!checking) return <Stopped check={walk.check} />;
  const { hashes, nonce, s, power } = checking;
  const differs = (i: number) =>
    i === 0
      ? !sameBytes(hashes[0]!.number, signing.tokenHash)
      : hashes[i]!.value !== signing.factors[i]!.value;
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

export function RaFigure(props: Props) {
  const at = SENDER.indexOf(props.step);
  return at < 0 ? (
    <Checking {...props} />
  ) : (
    <Signing walk={props.walk} reached={(step) => at >= SENDER.indexOf(step)} />
  );
}
