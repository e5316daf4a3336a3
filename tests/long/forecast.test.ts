// The study whose figures are in docs/reference/scenarios.md. FORECAST_SCENARIOS sets its size.
import { expect, test } from 'vitest';
import { forecastStudy } from '../scenarios/forecast-study.ts';

test('forecasts of when a reserve runs dry are seldom wrong in either direction', () => {
  const study = forecastStudy(Number(process.env.FORECAST_SCENARIOS ?? 100), 1000);
  console.log(study);
  expect(study.falseAlarmRate).toBeLessThan(0.1);
  expect(study.missRate).toBeLessThan(0.1);
  expect(study.timeError.median).toBeLessThan(0.2);
});
