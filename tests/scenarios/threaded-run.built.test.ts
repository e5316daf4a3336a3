import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expose, wrap } from 'comlink';
import { expect, test } from 'vitest';
import { threads } from '../../cli/threads.ts';
import { openNamed } from '../../sim/run/attachments.ts';
import { Run } from '../../sim/run/run.ts';
import { LaneService } from '../../sim/scenarios/lane-service.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { ThreadedRun } from '../../sim/scenarios/threaded-run.ts';
import { SAMPLES } from '../cli/command.ts';

/** A worker in this thread. What it is sent is still copied, as it is between threads. */
const beside =
  (service = () => new LaneService()) =>
  () => {
    const { port1, port2 } = new MessageChannel();
    expose(service(), port2);
    return { api: wrap(port1), terminate: () => port1.close() };
  };

/** By default its clock moves a second at each reading, so that every run seems long. */
async function threadedRun(source, set, spawn, { settings = {}, files = [], tickMs = 1000 } = {}) {
  const { setup, attachments } = await prepare(source, { set }, (name) => openNamed(files, name));
  const run = new Run(setup, settings);
  let now = 0;
  const host = { nowMs: () => (now += tickMs), sleep: setTimeout, spawn, workers: 2 };
  const threaded = new ThreadedRun(run, attachments, host);
  return { setup, run, threaded };
}

async function expectSameOnWorkers({ setup, run, threaded }) {
  while (run.progress < 0.3) run.advance();
  await threaded.advance(0);
  await expect.poll(() => threaded.finishedOnWorkers, { timeout: 100_000 }).toBe(setup.lanes.length - 1);
  await threaded.finish();
  expect(JSON.stringify(run.result())).toBe(JSON.stringify(new Run(setup).finish().result()));
}

const ATTACKED = { interventions: [{ kind: 'forge', atS: 0.1 }] };

test.each([
  [
    'substation',
    { warmupS: 0, durationS: 0.3, faultsPerS: 20, schemes: ['ecdsa', 'lomos', 'tesla'], ...ATTACKED },
  ],
  ['process-bus', { durationS: 0.01, schemes: ['hmac-group', 'gmac'] }],
  ['highway', { vehicles: 8, warmupS: 0.1, durationS: 0.5, crypto: 'modelled' }],
  [
    'highway',
    { vehicles: 8, warmupS: 0.1, durationS: 0.5, standard: 'lte-v2x', schemes: ['ecdsa', 'ecdsa'] },
  ],
  ['adhoc', { durationS: 1, crypto: 'modelled' }],
  ['bgpsec', { ases: 12, schemes: ['ecdsa', 'ecdsa'] }],
])('%s gives the same result when its lanes move in mid-run', async (preset, set) => {
  await expectSameOnWorkers(await threadedRun({ preset }, set, beside()));
});

test
  .skipIf(!existsSync(SAMPLES))
  .each(['goose-busy-vlan0.pcap', 'scl-open-substation.scd', 'highway.fcd.xml', 'ns2-setdest-50.scen'])(
  'a run of %s gives the same result when its lanes move',
  async (name) => {
    const files = [new File([readFileSync(join(SAMPLES, name))], 'input')];
    const set = { warmupS: 0, durationS: 0.3, crypto: 'modelled', schemes: ['ecdsa', 'ecdsa'] };
    await expectSameOnWorkers(
      await threadedRun({ file: await openNamed(files, 'input') }, set, beside(), { files }),
    );
  },
);

const SHORT = { durationS: 0.5, crypto: 'modelled', schemes: ['ecdsa', 'lomos'] };

test('the command’s threads finish lanes, and send checkpoints that the run can rewind to', async () => {
  const made = await threadedRun({ preset: 'substation' }, SHORT, threads('../dist/node/lane-worker.js'), {
    settings: { seekable: true },
  });
  await expectSameOnWorkers(made);
  const plain = new Run(made.setup, { seekable: true }).finish();
  for (const lane of [0, 1]) {
    const late = 0.8 * made.setup.endNs;
    expect(made.run.rewind(lane, late).state).toEqual(plain.rewind(lane, late).state);
  }
});

test('a short run starts no worker', async () => {
  let started = 0;
  const { threaded } = await threadedRun({ preset: 'substation' }, SHORT, () => (started++, beside()()), {
    tickMs: 0.001,
  });
  await threaded.finish();
  expect(started).toBe(0);
});

test('a lane whose worker fails goes on from its last checkpoint', async () => {
  let failed = false;
  class Failing extends LaneService {
    async finish(lane, state, seekable, onStep) {
      await super.finish(lane, state, seekable, (steps, reached) => steps <= 60 && onStep(steps, reached));
      failed = true;
      throw new Error('out of memory');
    }
  }
  const { setup, run, threaded } = await threadedRun(
    { preset: 'substation' },
    SHORT,
    beside(() => new Failing()),
    {
      settings: { seekable: true },
    },
  );
  await threaded.advance(0);
  await expect.poll(() => failed, { timeout: 100_000 }).toBe(true);
  await threaded.finish();
  expect(threaded.finishedOnWorkers).toBe(0);
  expect(run.result()).toEqual(new Run(setup).finish().result());
});
