// Draws RA's signing: the pool and tables, the factors that a message takes from them, and their product.
import { number } from '../../../../sim/base/wording.ts';
import type { Factor, RaWalk, TokenTable } from '../../../../sim/features/inside/ra.ts';
import { Arrow, Chip, Label, Show } from '../drawing.tsx';
import { brief } from '../digits.ts';
import { Chain, columnsOf, Field, FIELD_Y, More, valueText } from './columns.tsx';

export const SIGNING = ['tables', 'pool', 'lookup', 'token', 'product'];
const TABLE_Y = 92;
const ROW = 27;

function Rows({ x, kind, table, lit }: { x: number; kind: Factor['kind']; table: TokenTable; lit: boolean }) {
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

/** How one factor was made. */
function Making({ from, factor }: { from: string; factor: Factor }) {
  const y = 336;
  return (
    <>
      <Label at={[450, 288]} look="strong">
        How one {factor.kind === 'token' ? 'token' : 'row'} is made
      </Label>
      <Chip at={[130, y]} width={200} height={40} tone="ink" words>
        {from}
      </Chip>
      <Arrow
        through={[
          [232, y],
          [323, y],
        ]}
      />
      <Label at={[276, y - 16]}>H</Label>
      <Chip at={[400, y]} width={150} height={40}>
        {brief(factor.hash, 12)}
      </Chip>
      <Arrow
        through={[
          [477, y],
          [718, y],
        ]}
      />
      <Label at={[596, y - 16]}>the private key</Label>
      <Label at={[596, y + 18]} look="strong">
        slow, but not urgent
      </Label>
      <Chip at={[795, y]} width={150} height={40} tone="lit">
        {brief(factor.number, 12)}
      </Chip>
    </>
  );
}

export function Signing({ walk: { signing }, step }: { walk: RaWalk; step: string }) {
  const reached = (other: string) => SIGNING.indexOf(step) >= SIGNING.indexOf(other);
  const { factors, tables, nonce } = signing;
  const columns = columnsOf(factors.length);
  const entry = factors[1]!;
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
              order={isToken ? 0 : 2 + columns.findIndex((column) => column.index === index) / 2}
              from={[0, rowY - y]}
            >
              <Chip at={[x, y]} tone="lit">
                {brief(factor.number)}
              </Chip>
            </Show>
          </Show>
        );
      })}
      {step === 'tables' && (
        <Making from={`${entry.name} = ${valueText(entry.kind, entry.value)}`} factor={entry} />
      )}
      {step === 'pool' && <Making from={`r ${brief(nonce)}, date`} factor={factors[0]!} />}
      <Chain
        {...{ columns, factors }}
        y={y + 67}
        when={reached('product')}
        toneOf={(i) => (i === factors.length - 1 ? 'ink' : 'plain')}
      />
      <Show when={reached('product')} order={columns.length}>
        <Label at={[columns.at(-1)!.x, 384]} look="strong">
          s
        </Label>
      </Show>
    </>
  );
}
