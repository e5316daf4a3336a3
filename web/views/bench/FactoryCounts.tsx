import { number } from '../../../sim/base/wording.ts';
import { asText } from '../../ui/colors.ts';
import { fallbackNotice, gpuName } from '../../ui/tokens/wording.ts';
import { MAKER_COLORS } from './colors.ts';
import type { Sample } from './store.ts';

export function FactoryCounts({ latest }: { latest?: Sample }) {
  const { signed = { gpu: 0, wasm: 0 }, verified = 0, unsigned = 0, perS, adapter, notice } = latest ?? {};
  const names = { wasm: 'WebAssembly', gpu: gpuName(adapter) };
  const makers = (['wasm', 'gpu'] as const).map((maker) => ({
    maker,
    name: <span style={{ color: asText(MAKER_COLORS[maker]) }}>{names[maker]}</span>,
  }));
  const rejected = signed.gpu + signed.wasm - verified;
  return (
    <section className="card counts" aria-label="Real signing">
      <header>
        <h2>Real signing</h2>
        <p>measured live</p>
      </header>
      <table>
        <thead>
          <tr>
            <th scope="col" className="words">
              tokens from
            </th>
            <th scope="col">made/s</th>
            <th scope="col">used</th>
          </tr>
        </thead>
        <tbody>
          {makers.map(({ maker, name }) => (
            <tr key={maker}>
              <th scope="row" className="words">
                {name}
              </th>
              <td>{perS?.[maker] ? number(perS[maker]) : '–'}</td>
              <td data-count={maker}>{number(signed[maker])}</td>
            </tr>
          ))}
        </tbody>
      </table>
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
