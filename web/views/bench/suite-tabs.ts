// What the Bench says and draws for each suite.
import { duration, number, plural } from '../../../sim/base/wording.ts';
import type { BenchResult, Timing } from '../../../sim/features/bench/result.ts';
import { meets, predictionSentence, ratiosOf } from '../../../sim/features/bench/targets.ts';
import { rateChart, ratioChart, timeChart, type SuiteChart } from './suite-charts.ts';

export interface Tab {
  id: string;
  name: string;
  question: string;
  about: string;
  /** The answer to the question, or undefined if the result lacks the cases for it. */
  answer: (result: BenchResult) => string | undefined;
  charts: (cases: Timing[]) => SuiteChart[];
}

const named = (cases: Timing[], id: string, impl = 'sigscope') =>
  cases.find((one) => one.id === id && one.impl === impl);

const ending = (cases: Timing[], end: string) => cases.filter(({ id }) => id.endsWith(end));

export const TABS: Tab[] = [
  {
    id: 'core',
    name: 'Core',
    question: 'How fast is the core beside its peers?',
    about:
      'The WebAssembly core takes turns with BigInt, GMP, hash-wasm, noble and the browser’s own WebCrypto. RA and LoMoS are timed end to end, on their papers’ essential bits.',
    answer({ cases }) {
      const aimed = ratiosOf(cases).filter(({ target }) => target !== null);
      return `The core meets ${aimed.filter(meets).length} of its ${plural(aimed.length, 'target')}.`;
    },
    charts: (cases) => [ratioChart(ratiosOf(cases)), timeChart('Times', 'per operation', cases)],
  },
  {
    id: 'schemes',
    name: 'Schemes',
    question: 'What does each scheme cost here?',
    about:
      'Every scheme makes its keys, precomputes, signs and verifies. “Essential” ones sign only part of a message, as in their papers. Primitives are timed beside them, for a device profile.',
    answer: ({ cases }) => predictionSentence(cases),
    charts(cases) {
      const at = (wanted?: string) => cases.filter(({ step }) => step === wanted);
      const quickestFirst = (step: string) => at(step).sort((a, b) => a.bestUs - b.bestUs);
      return [
        timeChart('Signing', 'online, per message', quickestFirst('sign')),
        timeChart('Verifying', 'per message', quickestFirst('verify')),
        timeChart('Key generation', 'long-term keys', quickestFirst('keygen')),
        timeChart('Offline work', 'per unit', quickestFirst('offline')),
        timeChart('Primitives', 'the calibrated prices', at(undefined)),
      ];
    },
  },
  {
    id: 'gpu',
    name: 'WebGPU',
    question: 'Does the GPU beat one core?',
    about: 'RA’s three stages run on WebGPU at its best batch size, beside one core of WebAssembly.',
    answer({ cases, environment }) {
      const [gpu, cpu] = ['webgpu', 'wasm'].map((impl) => named(cases, 'ra.offline', impl)?.bestUs);
      if (!cpu) return undefined;
      const where = environment.softwareAdapter ? 'on a software GPU' : 'on the GPU';
      return `An RA token takes ${duration(cpu)} on one core${gpu ? `, and ${duration(gpu)} ${where}` : ''}.`;
    },
    charts: (cases) => [
      timeChart(
        'RA’s stages',
        'per message, transfers included',
        cases.filter(({ id }) => id !== 'gpu.host'),
      ),
      timeChart('The CPU’s share', 'per GPU token, screened or checked one by one', ending(cases, '.host')),
    ],
  },
  {
    id: 'sim',
    name: 'Simulator',
    question: 'How fast do the simulator and the page run?',
    about:
      'A preset of each kind runs with modelled cryptography. Then a second Lab opens, and is timed as it draws.',
    answer({ cases }) {
      const event = named(cases, 'substation.event');
      const chart = named(cases, 'page.firstChart');
      const page = chart ? `, and the first chart takes ${duration(chart.medianUs)}` : '';
      return event && `At the median a substation runs at ${number(1e6 / event.medianUs)} events/s${page}.`;
    },
    charts: (cases) => [
      rateChart('Events', 'events/s', ending(cases, '.event')),
      rateChart('Simulated time', 'simulated s/s', ending(cases, '.second')),
      timeChart(
        'Lanes on workers',
        'per run, on one thread and on all cores',
        cases.filter(({ id }) => id.startsWith('lanes.')),
      ),
      timeChart(
        'The page',
        'in a second copy of the Lab',
        cases.filter(({ per }) => per === undefined),
      ),
    ],
  },
];
