// What holds for every run of every kind.
import { expect } from 'vitest';
import { formsOf } from '../../sim/auth/announced/forms.ts';
import { isInjected } from '../../sim/auth/protocol.ts';
import { totalOf } from '../../sim/engine/delivery.ts';
import { digestHex } from '../../sim/engine/digest.ts';
import { STEPS } from '../../sim/run/lane.ts';
import { observed, packetsIn } from './support.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** What a real authenticator uses up, read from its bytes. A leaf may show the same nonce again, but no other. */
const SPENDS = {
  ra: (bytes) => [[hex(bytes.slice(6, 22)), hex(bytes)]],
  ecdsa: (bytes, { id }) => [[hex(bytes.slice(0, 32)), id]],
  lomos: (bytes, _, symbols) => {
    const [tree, offset] = [Buffer.from(bytes).readUIntBE(3, 3), Buffer.from(bytes).readUInt32BE(6)];
    return Array.from({ length: symbols + 2 }, (__, i) => [
      `${tree}/${offset + i}`,
      hex(bytes.slice(10 + 96 * i, 106 + 96 * i)),
    ]);
  },
};

function expectNothingSpentTwice(lane, seen, { params, auth }) {
  const spent = new Map();
  for (const { message, authenticator } of packetsIn(seen)) {
    const forms = formsOf(params.coverage, auth.streams[message.stream]);
    const symbols = Math.min(
      256,
      authenticator.short ? forms.shortBits : forms.bitsIn(message.payload.length),
    );
    if (message.attack || authenticator.size === 0) continue;
    for (const [secret, use] of SPENDS[lane.scheme]?.(authenticator.bytes, message, symbols) ?? []) {
      const key = `${message.stream}/${secret}`;
      if (spent.has(key)) expect(use).toBe(spent.get(key));
      spent.set(key, use);
    }
  }
}

function expectBooksToBalance(lane, seen, { deadlineMs, warmupS }) {
  const deadlineNs = Math.round(deadlineMs * 1e6);
  const deliveries = seen
    .filter(
      ({ type, about }) =>
        type === 'delivery' && !isInjected(about) && about.createdAt >= Math.round(warmupS * 1e9),
    )
    .map(({ delivery }) => delivery);
  expect(sum(Object.values(lane.outcomes))).toBe(lane.expected);
  expect(new Set(deliveries.map(({ message, receiver }) => `${message}/${receiver}`)).size).toBe(
    lane.expected,
  );
  expect(sum(lane.relays)).toBe(lane.outcomes.onTime + lane.outcomes.late);
  expect(sum(lane.causes.map(({ count }) => count))).toBe(lane.expected - lane.outcomes.onTime);
  const wrong = deliveries.filter(({ outcome, phases, createdAt, settledAt }) => {
    if (outcome !== 'onTime' && outcome !== 'late') return false;
    const latency = settledAt - createdAt;
    return (
      totalOf(phases) !== latency ||
      Math.min(...Object.values(phases)) < 0 ||
      latency > deadlineNs !== (outcome === 'late')
    );
  });
  expect(wrong).toEqual([]);
}

/** Runs a scenario for real and modelled, and again from a checkpoint at `share` of the way. */
export function expectInvariants(scenario, share = 0.5) {
  const real = observed({ ...scenario, crypto: 'real' }, { seekable: true });
  const modelled = observed({ ...scenario, crypto: 'modelled' }, { observe: undefined });
  expect(modelled.result.lanes).toEqual(real.result.lanes);
  real.result.lanes.forEach((lane, i) => {
    expectBooksToBalance(lane, real.seen[i], real.result.scenario);
    expectNothingSpentTwice(lane, real.seen[i], real.run.setup.lanes[i]);
    const restored = real.run.rewind(i, share * real.run.setup.endNs);
    expect(restored.steps).toBeGreaterThan(share * STEPS - 6);
    while (restored.steps < STEPS) restored.advance(7);
    expect(digestHex(restored.state.ledger.tally.digest)).toBe(lane.digest);
  });
  return real.result;
}
