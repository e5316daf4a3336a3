// Compares the preset cv2x-line with the published curves. All eight cases take about a minute, so only one runs unless
// CV2X_ALL is set. Then the figure in the manual is checked too, and `-u` draws it again.
import { mean } from 'd3-array';
import { expect, test } from 'vitest';
import { POINTS_PER_PIXEL, SHEET_WIDTH, sheetOf } from '../../sim/charts/print.ts';
import { toSvg } from '../../sim/charts/svg.ts';
import { run } from '../../sim/index.ts';
import { PUBLISHED } from './published.ts';

const ALL = Boolean(process.env.CV2X_ALL);

const nameOf = ({ vehiclesPerKm, beaconsPerS, powerDbm, subchannels }) =>
  `${vehiclesPerKm}/km, ${beaconsPerS} Hz, ${powerDbm} dBm, ${subchannels} subchannels`;

/** The manual reports that this case does not agree. */
const KNOWN_MISS = PUBLISHED[5];

const ours = new Map();

test.each((ALL ? PUBLISHED : PUBLISHED.slice(0, 1)).map((one) => [nameOf(one), one]))(
  'delivery over distance is within 0.03 of a published curve, but for the known miss: %s',
  { tags: 'slow' },
  async (name, one) => {
    const { vehiclesPerKm, simulated, analytical, ...set } = one;
    const { lanes } = await run('cv2x-line', { set: { ...set, vehicles: 3 * vehiclesPerKm } });
    const ratios = lanes[0].byDistance.map(({ onTime, expected }) => onTime / expected);
    ours.set(one, ratios);
    const gaps = [simulated, analytical].map((curve) =>
      mean(curve, (ratio, i) => Math.abs(ratio - ratios[i])),
    );
    if (ALL) console.info(name, ...gaps.map((gap) => gap.toFixed(3)));
    expect(Math.min(...gaps) < 0.03).toBe(one !== KNOWN_MISS);
    expect(Math.min(...gaps)).toBeLessThan(0.06);
  },
);

function sheetFor(one) {
  const line = (label, color, ratios) => ({
    label,
    color,
    points: ratios.map((y, i) => ({ x: 25 + 50 * i, y })),
  });
  return sheetOf({
    type: 'lines',
    title: nameOf(one),
    notes: [],
    x: { title: 'Distance (m)', scale: 'linear', reach: [0, 500] },
    y: { title: 'Delivery ratio', scale: 'linear', reach: [0, 1] },
    series: [
      line('Sigscope', '#d55e00', ours.get(one)),
      line('Their simulator', '#0072b2', one.simulated),
      line('Their formula', 'muted', one.analytical),
    ],
  });
}

test.runIf(ALL)('the figure in the manual is up to date', async () => {
  const sheets = PUBLISHED.map(sheetFor);
  // A sheet is sized in points, of which three make four CSS pixels.
  const [width, height] = [SHEET_WIDTH, sheets[0].height].map((size) =>
    Math.floor((size * POINTS_PER_PIXEL * 4) / 3),
  );
  const panels = sheets.map(
    (sheet, i) => `<g transform="translate(${(i % 2) * width} ${(i >> 1) * height})">${toSvg(sheet)}</g>`,
  );
  await expect(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width} ${4 * height}">${panels.join('')}</svg>\n`,
  ).toMatchFileSnapshot('../../docs/images/cv2x.svg');
});
