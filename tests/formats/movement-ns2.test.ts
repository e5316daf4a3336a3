import { expect, test } from 'vitest';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { place, read, setdest, whereIs } from './movement-builders.ts';

const TYPED = `# two nodes that meet
$node_(1) set X_ 0
$node_(1) set Y_ 0
$node_(2) set X_ -300
$node_(2) set X_ -300
$node_(2) set Y_ -400
$ns_ at 10 "$node_(2) setdest -30 -40 10"
$ns_ at 10 "$node_(2) setdest -30 -40 10"
`;

const pathOf = async (text, id, times) => {
  const trace = await read(text);
  return times.map((time) => whereIs(trace, id, time));
};

test('a typed script with integers, no Z_, ids from 1 and repeated lines has just its own nodes', async () => {
  const trace = await read(TYPED);
  expect(trace).toMatchObject({
    format: 'ns2',
    nodes: 2,
    ids: ['1', '2'],
    startS: 0,
    durationS: 55,
    bounds: { left: -300, right: 0, bottom: -400, top: 0 },
    warnings: [],
  });
  expect([0, 34.9, 35].map((time) => linksAt(trace, time, 250))).toEqual([0, 0, 1]);
});

test('a node waits for its order, stops at its destination and stays when its waypoints run out', async () => {
  expect(await pathOf(TYPED, '2', [10, 20, 55, 1e5])).toEqual([
    [-300, -400],
    [-240, -320],
    [-30, -40],
    [-30, -40],
  ]);
});

test('orders count in time order, and a later one takes over from where the node is', async () => {
  const text =
    setdest(9, 0, 0, 0, 0) + setdest(5, 0, 50, 100, 5) + place(0, 0, 0) + setdest(0, 0, 100, 0, 10);
  expect(await pathOf(text, '0', [5, 7, 9, 99])).toEqual([
    [50, 0],
    [50, 10],
    [50, 20],
    [50, 20],
  ]);
});

test('of two orders at one time the later line wins', async () => {
  const text = place(0, 0, 0) + setdest(1, 0, 100, 0, 10) + setdest(1, 0, 0, 100, 1);
  expect(await pathOf(text, '0', [3])).toEqual([[0, 2]]);
});

test('a timed set makes a node jump', async () => {
  const text = `${place(0, 1, 2)}$ns_ at 4 "$node_(0) set X_ 70"\n$ns_ at 4 "$node_(0) set Y_ 80"\n`;
  expect(await pathOf(text, '0', [3.999, 4])).toEqual([
    [1, 2],
    [70, 80],
  ]);
});

test('a node placed mid-file is parked there from time zero, and nodes are in numeric order', async () => {
  const trace = await read(
    place(10, 0, 0) + setdest(1, 10, 5, 0, 1) + place(9, 7, 8) + setdest(60, 9, 0, 0, 1),
  );
  expect(trace.ids).toEqual(['9', '10']);
  expect(whereIs(trace, '9', 0)).toEqual([7, 8]);
});

test('a trip that would take years keeps its speed and ends with the longest trace', async () => {
  const trace = await read(place(0, 0, 0) + setdest(0, 0, 1000, 0, 1e-6));
  expect(trace.durationS).toBe(2_592_000);
  expect(whereIs(trace, '0', 1e6)).toEqual([1, 0]);
});

test.each([
  [
    '$god_ lines',
    `set god_ [God instance]\n${TYPED}$god_ set-dist 1 2 1\n$ns_ at 99 "$god_ set-dist 1 2 2"\n`,
  ],
  ['an order commented out', `${TYPED}#${setdest(0, 7, 1, 1, 1)}`],
  ['heights', `${TYPED}$node_(1) set Z_ 1.5\n`],
  ['comments after commands', TYPED.replaceAll('\n', ' ;# note\n')],
  ['commands that share a line', TYPED.replace('X_ 0\n', 'X_ 0; ')],
  ['a semicolon inside the quotes', TYPED.replaceAll('10"', '10;"')],
  ['braces', TYPED.replace(/"(.*)"/g, '{$1}')],
  ['no underscores', TYPED.replaceAll('$ns_', '$ns').replaceAll('$node_', '$node')],
  ['tabs, CRLF and a byte-order mark', `\ufeff${TYPED.replaceAll(' ', '\t').replaceAll('\n', '\r\n')}`],
  ['CR alone', TYPED.replaceAll('\n', '\r')],
  ['no last line end', TYPED.trim()],
])('a script with %s reads the same', async (_, text) => {
  expect(await read(text)).toEqual(await read(TYPED));
});

test('what was assumed or skipped is told', async () => {
  const trace = await read(`${place(0, 1, 1)}$node_(0) set X_ 2\n$ns_ run\n${setdest(1, 3, 9, 9, 1)}`);
  expect(trace.warnings).toEqual([
    'The start position lacks X_ or Y_ for 1 node (3). Used 0, as ns-2 does.',
    'A later line changes 1 start coordinate (first, line 3). Used the later value, as ns-2 does.',
    'Skipped 1 command not about movement (first, line 4: "$ns_ run").',
  ]);
  expect(['0', '3'].map((id) => whereIs(trace, id, 0))).toEqual([
    [2, 1],
    [0, 0],
  ]);
});

test('a script cut anywhere in an order keeps the lines before and says where it ends', async () => {
  const order = setdest(20.5, 1, 5, 5, 12).trim();
  const warnings = [
    'The file is cut off at line 9. Used the lines before it, whose latest order is at 10 s.',
  ];
  const whole = await read(TYPED);
  for (let length = 1; length < order.length; length++) {
    expect(await read(TYPED + order.slice(0, length))).toEqual({ ...whole, warnings });
  }
});

test('a node whose start position is cut off is left out', async () => {
  const trace = await read(TYPED + place(3, 1, 2).slice(0, -3));
  expect(trace).toMatchObject({ ids: ['1', '2'], warnings: [expect.stringContaining('cut off at line 10')] });
});

test.each([
  [setdest(1, 1, 5, 5, -2), 'line 9: the speed is -2, but cannot be negative'],
  [setdest(-1, 1, 5, 5, 2), 'line 9: the time is -1, but cannot be negative'],
  [setdest(3e6, 1, 5, 5, 2), 'line 9: more than the limit of 2,592,000 seconds'],
  [setdest(1, 1, 5, 5, '').trim(), 'line 9: setdest takes x, y and a speed, not "5 5"'],
  [setdest(1, 1, '0x10', 5, 2), 'line 9: x is "0x10", which is not a number'],
  [place(3, '1,5', 0), 'line 9: X_ is "1,5", which is not a number; write it with a decimal point'],
  [place('$i', 0, 0), 'line 9: "$node_($i) set X_ 0" needs Tcl'],
  [place(3, '[expr 2*3]', 0), 'needs Tcl'],
  [setdest(1, 1, 5, 5, '$speed'), 'needs Tcl'],
  ['$ns_ at 1 "$node_(1) setdest 5 5 2\n', 'line 9: cannot read'],
])('%j is refused with the line and the cause', async (line, message) => {
  await expect(read(TYPED + line)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

test('a script with no nodes says what it holds', async () => {
  await expect(read('$god_ set-dist 0 1 2\n$god_ set-dist 0 2 1\n$ns_ run\n')).rejects.toThrow(
    'the file places no nodes; it holds 2 $god_ lines and 1 other command',
  );
});
