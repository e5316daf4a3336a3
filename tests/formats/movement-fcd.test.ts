import { expect, test } from 'vitest';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { fcd, GEO_HEADER, person, read, timestep, traceOf, vehicle, whereIs } from './movement-builders.ts';

const TRAFFIC = fcd([
  timestep(79),
  timestep(80, vehicle('car.1', -100, -20.5)),
  timestep(81, vehicle('car.1', -80, -10.5), vehicle('bus', 100, -10.5)),
  timestep(82, vehicle('bus', 110, -10.5)),
  timestep(83, vehicle('car.1', 500, 0), vehicle('bus', 120, -10.5)),
]);

test('a trace starts with its first listing, and keeps text ids and negative coordinates', async () => {
  expect(await read(TRAFFIC)).toMatchObject({
    format: 'fcd',
    geographic: false,
    nodes: 2,
    ids: ['car.1', 'bus'],
    startS: 80,
    durationS: 3,
    bounds: { left: -100, right: 500, bottom: -20.5, top: 0 },
    warnings: [],
  });
});

test('a vehicle moves between listings and exists only for the steps that list it', async () => {
  const trace = structuredClone(await read(TRAFFIC));
  const car = [80.5, 81.5, 82, 82.9, 83, 84].map((time) => whereIs(trace, 'car.1', time));
  expect(car).toEqual([[-90, -15.5], [-80, -10.5], null, null, [500, 0], null]);
  expect(whereIs(trace, 'bus', 80.9)).toBeNull();
  expect([0, 80, 81, 82, 83, 84].map((time) => linksAt(trace, time, 1000))).toEqual([0, 0, 1, 0, 1, 0]);
});

test('a pair exactly one range apart is linked', async () => {
  const trace = await read(fcd([timestep(0, vehicle('a', 6.04, 0), vehicle('b', 256.04, 0))]));
  expect([250, 249.999].map((rangeM) => linksAt(trace, 0, rangeM))).toEqual([1, 0]);
});

test('with steps of 0.1 s a vehicle is gone at the first timestep without it', async () => {
  const both = [vehicle('a', 0, 0), vehicle('b', 5, 0)];
  const trace = await read(fcd([timestep(0.1, ...both), timestep(0.2, ...both), timestep(0.3, both[0])]));
  expect([0.2, 0.299, 0.3].map((time) => linksAt(trace, time, 10))).toEqual([1, 1, 0]);
});

test('persons are nodes, even with the id of a vehicle, and containers are not', async () => {
  const others = ['<person id="0" x="3" y="4"/>', '<container id="c" x="0" y="0"/>'];
  const trace = await read(fcd([timestep(0, vehicle(0, 0, 0), ...others)]));
  expect(trace).toMatchObject({ ids: ['0', '0'], persons: Uint8Array.of(0, 1), durationS: 0 });
  expect(linksAt(trace, 0, 5)).toBe(1);
});

const textsOf = ({ notes }, about) => notes.filter((note) => note.about === about).map(({ text }) => text);

/** "ann" waits at 0 s, rides the bus at 1 s and 2 s, and has got off at 3 s. "bob" only rides, as does a box. */
const busRide = (aboard) =>
  fcd([
    timestep(0, aboard(0, ['bob']), person('ann', 10, 5)),
    timestep(1, aboard(10, ['bob', 'ann'])),
    timestep(2, aboard(20, ['bob', 'ann'])),
    timestep(3, aboard(30, ['bob']), person('ann', 20, 5)),
  ]);
const riders = (ids, attributes) =>
  [...ids.map((id) => `<person id="${id}" ${attributes}/>`), `<container id="box" ${attributes}/>`].join('');

test.each([
  ['name their vehicle', (x, ids) => vehicle('bus', x, 0) + riders(ids, `x="${x - 4}" y="0" vehicle="bus"`)],
  ['follow it at its position', (x, ids) => vehicle('bus', x, 0) + riders(ids, `x="${x}" y="0"`)],
  [
    'lie inside it',
    (x, ids) => `<vehicle id="bus" x="${x}" y="0">${riders(ids, `x="${x - 4}" y="0"`)}</vehicle>`,
  ],
  [
    'lie inside it with no position',
    (x, ids) => `<vehicle id="bus" x="${x}" y="0">${riders(ids, '')}</vehicle>`,
  ],
])('riders who %s are radios only while on foot', async (_, aboard) => {
  const trace = await traceOf(busRide(aboard));
  expect(trace.ids).toEqual(['bus', 'ann']);
  expect([0.5, 1, 2.9, 3].map((time) => whereIs(trace, 'ann', time))).toEqual([[10, 5], null, null, [20, 5]]);
  expect(textsOf(trace, 'taken')).toEqual(['Read 1 vehicle and 1 person on foot in 4 timesteps.']);
  expect(textsOf(trace, 'leftOut')).toEqual([
    'Left out 2 persons while riding, since a vehicle is one radio.',
    'Left out 1 container.',
  ]);
});

test('a person who is said to be in no vehicle is a radio, even at a vehicle’s position', async () => {
  const trace = await read(fcd([timestep(0, vehicle('bus', 1, 2), person('ann', 1, 2, 'vehicle=""'))]));
  expect(trace.ids).toEqual(['bus', 'ann']);
});

test('in a file of persons alone, one who is too fast to be on foot is left out', async () => {
  const rider = (time) => person('rider', 14 * time, 0, `speed="${14 * time}"`);
  const steps = [
    timestep(0, rider(0)),
    ...[1, 2].map((time) => timestep(time, rider(time), person('ann', time, 5, 'speed="1"'))),
  ];
  expect(await read(fcd(steps))).toMatchObject({
    ids: ['ann'],
    startS: 1,
    warnings: [expect.stringContaining('Left out 1 person moving at over 10 m/s')],
  });
  await expect(read(fcd([timestep(1, rider(1))]))).rejects.toThrow('Left out 1 person moving at over 10 m/s');
});

const step = (seconds, metres, speeds) =>
  fcd(
    [0, 1].map((i) =>
      timestep(i * seconds, vehicle('a', i * metres, 200, speeds ? `speed="${speeds[i]}"` : '')),
    ),
  );

test.each([
  ['out of a jam', 1, 1000, [0, 10]],
  ['to the next street', 1, 100, [0, 14]],
  ['in a short step', 0.1, 60, [0, 14]],
  ['after a collision', 1, 400, [30, 30]],
  ['in a file without speeds', 1, 1000, undefined],
])('a vehicle teleported %s stands and then jumps', async (_, seconds, metres, speeds) => {
  const trace = await traceOf(step(seconds, metres, speeds));
  expect([0.99, 1].map((share) => whereIs(trace, 'a', share * seconds)[0])).toEqual([0, metres]);
  expect(textsOf(trace, 'assumed')).toEqual([expect.stringContaining('Took 1 node to be teleported')]);
});

test.each([
  ['a fast train', 1, 90, [90, 90]],
  ['a fast train without speeds', 1, 90, undefined],
  ['a car that crosses a junction in no time', 0.1, 20, [5, 5]],
  ['a car between two red lights a minute apart', 60, 700, [0, 0]],
])('%s is not teleported', async (_, seconds, metres, speeds) => {
  const trace = await traceOf(step(seconds, metres, speeds));
  expect(whereIs(trace, 'a', seconds / 2)).toEqual([metres / 2, 200]);
  expect(textsOf(trace, 'assumed')).toEqual([]);
});

test('a teleport in degrees is found, and does not make them metres', async () => {
  const [longitudes, speeds] = [
    [0, 0.02, 0.0202, 0.0204],
    [0, 16, 16, 16],
  ];
  const trace = await read(
    fcd(speeds.map((speed, time) => timestep(time, vehicle('a', longitudes[time], 45, `speed="${speed}"`)))),
  );
  expect(trace.geographic).toBe(true);
  expect([0.9, 1].map((time) => Math.round(whereIs(trace, 'a', time)[0]))).toEqual([0, 1577]);
});

const listedAt = (times) => fcd(times.map((time) => timestep(time, vehicle('a', time, 200))));

test('timesteps that are missing among even steps are empty, but uneven steps are joined', async () => {
  const skipping = await read(listedAt([0.1, 0.2, 0.3, 0.9, 1]));
  expect([0.35, 0.4, 0.9].map((time) => whereIs(skipping, 'a', time))).toEqual([
    [0.3, 200],
    null,
    [0.9, 200],
  ]);
  expect(skipping.warnings).toEqual([expect.stringContaining('--fcd-output.skip-empty')]);
  const uneven = await read(listedAt([0, 1, 3, 7]));
  expect([whereIs(uneven, 'a', 5), uneven.warnings]).toEqual([[5, 200], []]);
});

test.each([
  ['in UTF-16', Buffer.from(`\ufeff${TRAFFIC}`, 'utf16le')],
  ['on one line', TRAFFIC.replaceAll('\n', '')],
  ['with a byte-order mark and CRLF', `\ufeff${TRAFFIC.replaceAll('\n', '\r\n')}`],
  ['with prefixes', TRAFFIC.replace(/<(\/?)(?=[a-z])/g, '<$1s:')],
  ['with clock times', TRAFFIC.replace(/time="(\d+)"/g, (_, s) => `time="00:01:${s - 60}.00"`)],
  ['with a repeated line', TRAFFIC.replace(/<vehicle.*\n/, '$&$&')],
  ['with an ill-formed header', `\n${TRAFFIC.replace('?>', '?><!-- sumo --begin 80 -->')}`],
])('a file %s reads the same', async (_, text) => {
  expect(await read(text)).toEqual(await read(TRAFFIC));
});

// On WGS 84 at 45°, a degree is 78,847 m of longitude and 111,132 m of latitude.
const inDegrees = (more) =>
  [0, 1].map((time) => timestep(time, vehicle('a', -70 + time / 1000, 45, more), vehicle('b', -70, 45.002)));

test.each([
  ['the header comment', fcd(inDegrees(), GEO_HEADER), []],
  [
    'metadata',
    fcd(['<metadata><output><fcd-output.geo value="1"/></output></metadata>', ...inDegrees()]),
    [],
  ],
  ['the speeds', fcd(inDegrees('speed="79"')), [expect.stringContaining('speeds fit only degrees')]],
])('degrees known from %s become metres', async (_, text, warnings) => {
  const trace = await read(text);
  expect(trace).toMatchObject({ geographic: true, warnings });
  expect(whereIs(trace, 'a', 1)).toEqual([78.847, 0]);
  expect(whereIs(trace, 'b', 0)).toEqual([0, 222.264]);
});

test('neighbours across the 180th meridian stay neighbours', async () => {
  const trace = await read(
    fcd([timestep(0, vehicle('a', 179.9995, 45), vehicle('b', -179.9995, 45))], GEO_HEADER),
  );
  expect(whereIs(trace, 'b', 0)).toEqual([78.847, 0]);
});

test.each([
  ['that look like degrees', 11, '', []],
  ['under a geographic header', 11, GEO_HEADER, [expect.stringContaining('speeds fit only metres')]],
  ['too large for their geographic header', 181, GEO_HEADER, [expect.stringContaining('too large')]],
])('metres %s stay metres', async (_, x, header, warnings) => {
  const steps = [0, 1].map((time) => timestep(time, vehicle('a', x + time, 48, 'speed="30"')));
  const trace = await read(fcd(steps, header));
  expect(trace).toMatchObject({ geographic: false, warnings, bounds: { left: x, right: x + 1 } });
});

test('likely degrees with neither header nor speeds bring a warning, whose advice works', async () => {
  const { geographic, warnings } = await read(fcd(inDegrees()));
  expect(geographic).toBe(false);
  const [header] = /<!--.*-->/.exec(warnings[0]);
  expect(await read(fcd(inDegrees(), header))).toMatchObject({ geographic: true, warnings: [] });
});

test('a cut-off file keeps its whole timesteps and says where it ends', async () => {
  const trace = await read(TRAFFIC.slice(0, TRAFFIC.indexOf('x="120"')));
  expect(trace.warnings).toEqual([
    'The file is cut off at line 17. Used it up to its last whole timestep, at 82 s.',
  ]);
  expect(trace).toMatchObject({ durationS: 2, bounds: { right: 110 } });
  const early = await read(TRAFFIC.slice(0, TRAFFIC.indexOf('</timestep>\n<timestep time="82"')));
  expect(early).toMatchObject({ ids: ['car.1'], warnings: [expect.stringMatching(/line 10\..* 80 s/)] });
});

const one = (...listed) => fcd([timestep(0, ...listed)]);

test.each([
  [one(vehicle('a', '1,5', 0)), 'line 4: x is "1,5", which is not a number; write it with a decimal point'],
  [one(vehicle('a', 0, '')), 'line 4: y is "", which is not a number'],
  [one(vehicle('a', '1e300', 0)), 'line 4: x is "1e300", beyond the limit'],
  [one('<vehicle id="a" speed="3"/>'), 'line 4: <vehicle> has no attribute "x", only "id", "speed"'],
  [one(vehicle('a', 0, 0), vehicle('a', 1, 0)), 'line 5: vehicle "a" is listed in two places at 0 s'],
  [one('<vehicle id=a/>'), 'line 4: the XML is broken: unquoted attribute value'],
  [one(timestep(1)), 'line 4: <timestep> must lie directly inside <fcd-export>'],
  [one('<a>'.repeat(40)), 'line 4: more than the limit of 32 levels'],
  [one(vehicle('a'.repeat(201), 0, 0)), 'line 4: more than the limit of 200 characters in an id'],
  [fcd([vehicle('a', 0, 0)]), 'line 3: <vehicle> is outside any <timestep>'],
  [fcd([timestep(2), timestep(1)]), 'line 5: time runs backwards, from 2 s to 1 s'],
  [
    fcd([0, 3e6].map((time) => timestep(time, vehicle('a', 0, 0)))),
    'line 7: more than the limit of 2,592,000 s',
  ],
  [
    fcd([timestep(0, vehicle('a', 0, 0), vehicle('b', 180, 0))], GEO_HEADER),
    'line 5: longitude 180, latitude 0',
  ],
  [
    fcd([timestep(0, '<edge/>'), timestep(1)]),
    'lists no vehicles or persons on foot; it holds 2 timesteps, 1 <edge>',
  ],
  [TRAFFIC.slice(0, TRAFFIC.indexOf('x="-100"')), 'cut off at line 6, and up to there it lists no vehicles'],
])('bad FCD %# is refused with the place and the cause', async (text, message) => {
  await expect(read(text)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

test('an id of the greatest length is read', async () => {
  expect((await read(one(vehicle('a'.repeat(200), 0, 0)))).ids).toEqual(['a'.repeat(200)]);
});
