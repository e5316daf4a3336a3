import { useEffect } from 'react';
import { useStore } from 'zustand';
import type { Parameter } from '../../../sim/base/parameter.ts';
import { number } from '../../../sim/base/wording.ts';
import { STAGES } from '../../../sim/features/bench/haa/stages.ts';
import { HAA } from '../../../sim/features/bench/haa/workload.ts';
import { peak, publishedMarks } from '../../../sim/features/bench/haa/throughput.ts';
import { ParameterControl } from '../../ui/controls/ParameterControl.tsx';
import type { LabStore } from '../../state/store.ts';
import { BackEndSwitch, gpuName } from '../../ui/tokens/back-end.tsx';
import { FactoryCounts } from './FactoryCounts.tsx';
import { HOST } from '../../platform/host.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { poolChart, throughputChart } from './live-charts.ts';
import { ProfileActions } from './ProfileActions.tsx';
import { benchStore, changeFactory, measureCurves, showLive, type BenchState } from './store.ts';
import { useSuites } from './suite-results.ts';

const RATE = {
  key: 'messagesPerS',
  title: 'Messages',
  description: 'How many messages the factory signs and verifies. The HAA paper sends 3000 a second.',
  type: 'integer',
  unit: '/s',
  minimum: 0,
  maximum: 10_000,
} satisfies Parameter;

function headline({ phase, curves, adapter, notice }: BenchState): string {
  if (phase === 'idle') return 'What can this machine do?';
  if (phase !== 'measured') return 'Measuring what this machine can do…';
  const cpu = number(peak(curves.wasm.offline).perS);
  if (notice !== undefined) return `One core makes ${cpu} RA tokens/s here, and there is no GPU to compare.`;
  return `This ${gpuName(adapter)} makes ${number(peak(curves.gpu.offline).perS)} RA tokens/s; WebAssembly on one core makes ${cpu}.`;
}

function ThisMachine({ state: { phase, adapter, notice, error } }: { state: BenchState }) {
  const busy = phase === 'opening' || phase === 'measuring';
  const isCalibrating = useSuites().running !== undefined;
  return (
    <section className="machine" aria-labelledby="this-machine">
      <h2 id="this-machine">This machine</h2>
      <dl>
        <dt>Browser</dt>
        <dd>{HOST.browser}</dd>
        <dt>Cores</dt>
        <dd>{HOST.cores}</dd>
        <dt>Adapter</dt>
        <dd>{adapter?.name ?? (notice ? 'none' : busy ? 'opening…' : 'not opened')}</dd>
      </dl>
      {adapter?.software && (
        <p className="hint">
          This adapter is software that runs on the CPU. Its times say nothing about real GPUs.
        </p>
      )}
      {(error ?? notice) && (
        <p className="notice" role="status">
          {error ?? notice}
        </p>
      )}
      <button disabled={busy || isCalibrating} onClick={measureCurves}>
        {busy ? 'Measuring…' : phase === 'idle' ? 'Measure' : 'Measure again'}
      </button>
    </section>
  );
}

const useBench = () => useStore(benchStore);

export function LiveControls({ lab, idle }: { lab: LabStore; idle: boolean }) {
  const state = useBench();
  useEffect(() => showLive(idle), [idle]);
  const { messagesPerS, backEnd, factoryOn } = state;
  return (
    <>
      <ThisMachine state={state} />
      <section className="factory" aria-labelledby="token-factory">
        <h2 id="token-factory">Token factory</h2>
        <ParameterControl
          parameter={{ ...RATE, default: messagesPerS }}
          value={messagesPerS}
          onChange={(rate) => changeFactory({ messagesPerS: rate as number })}
        />
        <BackEndSwitch value={backEnd} onChange={(chosen) => changeFactory({ backEnd: chosen })} />
        <button onClick={() => changeFactory({ factoryOn: !factoryOn })}>
          {factoryOn ? 'Stop' : 'Start'}
        </button>
      </section>
      <ProfileActions {...{ lab, state }} />
    </>
  );
}

export function LiveCharts() {
  const state = useBench();
  const published = publishedMarks('offline').map(({ name, perS }) => `${number(perS)}/s on a ${name}`);
  return (
    <main className="bench">
      <header className="verdict spoiler">
        <h1>{headline(state)}</h1>
        <p>
          Measured at {HAA.modulusBits} bits with {HAA.factors} factors, transfers included. Published for
          CUDA: {published.join(' and ')}.
        </p>
      </header>
      <div className="stages">
        {STAGES.map((stage) => (
          <ChartCard key={stage} {...throughputChart(stage, state)} />
        ))}
      </div>
      <div className="live">
        <ChartCard {...poolChart(state)} />
        <FactoryCounts latest={state.history.at(-1)} />
      </div>
    </main>
  );
}
