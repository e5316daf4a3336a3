import { number } from '../../../sim/base/wording.ts';
import { asText, cssColor } from '../../ui/colors.ts';
import { fallbackNotice, gpuName } from '../../ui/tokens/back-end.tsx';
import { Table } from '../../ui/Table.tsx';
import { MAKER_COLORS } from './live-charts.ts';
import type { Sample } from './store.ts';

export function FactoryCounts({ latest }: { latest?: Sample }) {
  const { signed = { gpu: 0, wasm: 0 }, verified = 0, unsigned = 0, perS, adapter, notice } = latest ?? {};
  const names = { wasm: 'WebAssembly', gpu: gpuName(adapter) };
  const rows = (['wasm', 'gpu'] as const).map((maker) => [
    <b key="name" style={{ color: asText(cssColor(MAKER_COLORS[maker])) }}>
      {names[maker]}
    </b>,
    perS?.[maker] ? number(perS[maker]) : null,
    <span key="used" data-count={maker}>
      {number(signed[maker])}
    </span>,
  ]);
  const rejected = signed.gpu + signed.wasm - verified;
  return (
    <section className="card counts" aria-label="Real signing">
      <header>
        <h2>Real signing</h2>
        <p>measured live</p>
      </header>
      <Table columns={['tokens from', 'made/s', 'used']} rows={rows} rowHeadings />
      <dl>
        <dt>Signed and verified</dt>
        <dd data-count="verified">{number(verified)}</dd>
        <dt>Failed to verify</dt>
        <dd data-count="rejected" className={rejected > 0 ? 'bad' : undefined}>
          {number(rejected)}
        </dd>
        <dt>Unsigned: no token, or no time</dt>
        <dd data-count="unsigned" className={unsigned > 0 ? 'bad' : undefined}>
          {number(unsigned)}
        </dd>
      </dl>
      {notice && (
        <p className="notice" role="status">
          {fallbackNotice(notice)}
        </p>
      )}
    </section>
  );
}
