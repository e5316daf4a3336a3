import { expect, test } from 'vitest';
import { kindTables } from '../../sim/features/report/tables.ts';
import { observed, setupOf } from './support.ts';

const FIRST = 'Bay1Relay/LLN0$GO$gcbTrip';
const timed = (signUs, verifyUs) => ({ id: 'declared', signUs, verifyUs });
/** The two relays send their first heartbeats far apart, so that nothing waits. */
const QUIET = { bays: 2, faultsPerS: 0, durationS: 1, deadlineMs: 'TT6', stackDelayUs: 50 };

test('the shares hold each device’s work and stack, and add up to the latency', () => {
  const { result } = observed({ ...QUIET, schemes: [timed(300, 700)] });
  const [{ transferTimes, streams }] = result.lanes;
  expect(result.scenario.deadlineMs).toBe(3);
  expect(transferTimes[0]).toEqual({
    stream: FIRST,
    class: 'TT6',
    sender: { worstUs: 350, budgetUs: 1200, over: 0 },
    network: { worstUs: expect.closeTo(streams[0].worstUs - 1100, 6), budgetUs: 600, over: 0 },
    receiver: { worstUs: 750, budgetUs: 1200, over: 0 },
  });
  expect(result.verdict.detail).not.toContain('allows');
});

test('a lane that meets the deadline and exceeds a budget is named in the verdict and the table', () => {
  const { result } = observed({ ...QUIET, schemes: [timed(100, 1450)] });
  expect(result.lanes[0].outcomes).toMatchObject({ onTime: 2, late: 0 });
  expect(result.verdict.detail).toContain(
    'is on time, but the receiver takes up to 1.5 ms, where TT6 allows it 1.2 ms.',
  );
  const { caption, columns, rows } = kindTables(result).find((table) => table.caption.includes('TT6'));
  expect([caption, columns[3], rows[0][3]]).toEqual([
    'Worst shares of TT6, 3 ms',
    'receiver, of 1.2 ms',
    '1.5 ms (2 over)',
  ]);
});

test('only a stream whose deadline is a class has budgets', () => {
  const streams = [{ id: FIRST, deadlineMs: 'tt5' }];
  const [lane] = observed({ ...QUIET, deadlineMs: 2, streams, schemes: ['none'] }).result.lanes;
  expect(lane.transferTimes).toMatchObject([{ stream: FIRST, class: 'TT5', network: { budgetUs: 2000 } }]);
  expect(lane.streams[0].marginUs).toBeCloseTo(10_000 - lane.streams[0].worstUs);
});

test('a name that is no class is refused with the classes', () => {
  expect(() => setupOf({ deadlineMs: 'TT0' })).toThrow(
    /deadlineMs: expected a number or one of the classes TT6/,
  );
});
