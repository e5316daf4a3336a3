// Text from any input is made plain as it is read, so nothing that shows a result has to remember to do it.
import { expect, test } from 'vitest';
import { pluginScheme } from '../../sim/auth/plugins/plugin.ts';
import { UNPRINTABLE } from '../../sim/base/plain-text.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { sharedRunSchema } from '../../sim/formats/saved-run/shared-run.ts';
import { inspect, run } from '../../sim/index.ts';
import { lessonFile } from '../../sim/features/lessons/format.ts';
import { frameOf, goosePdu, pcap } from '../formats/builders.ts';
import { STATION } from '../formats/scl-builders.ts';
import { TOY_PLUGIN } from '../sweep/support.ts';
import { inProcess } from './in-process.ts';

/** An escape, a C1 control and a right-to-left override. */
const [RAW, PLAIN] = ['A\x1b\x9b\u202eB', 'A\ufffd\ufffd\ufffdB'];
/** A frame's names are Latin-1, and an SCL file's may hold no escape. */
const [RAW_IN_FRAME, PLAIN_IN_FRAME] = ['A\x7f\x9bB', 'A\ufffd\ufffdB'];

const SHORT = { schemes: ['none'], set: { durationS: 0.2, warmupS: 0, crypto: 'modelled' } };

function expectPlain(value, name) {
  const texts = [];
  JSON.stringify(value, (key, member) => (texts.push(key, typeof member === 'string' ? member : ''), member));
  expect(texts.filter((text) => text.search(UNPRINTABLE) >= 0)).toEqual([]);
  expect(texts.join()).toContain(name);
}

const captureOf = (gocbRef) =>
  pcap([0, 1, 2].map((sqNum) => ({ frame: frameOf(goosePdu({ gocbRef, sqNum })), ns: 1e7 * sqNum })));
const STATION_WITH_CONTROLS = STATION.replaceAll('"P1"', `"${RAW_IN_FRAME}"`).replace(
  'confRev="3"/>',
  'confRev="3"><IEDName>C\u202eD</IEDName></GSEControl>',
);

test.each([
  ['a capture', captureOf(RAW_IN_FRAME), PLAIN_IN_FRAME],
  ['an SCL file', STATION_WITH_CONTROLS, PLAIN_IN_FRAME],
  ['a table of messages', `time,source,size\n0,${RAW},40\n0.1,${RAW},40\n`, PLAIN],
  [
    'a device profile',
    JSON.stringify({ name: RAW, prices: [{ op: 'rsa.sign', us: 1, source: RAW }] }),
    PLAIN,
  ],
])('the names in %s are plain in its inspection and its result', async (_, content, name) => {
  const file = new File([content], 'input');
  expectPlain(await inspect(file), name);
  expectPlain(await run(file, SHORT), name);
});

test.each([
  ['a table', `time,node,x,y\n0,${RAW},0,0\n0,b,9,0\n9,${RAW},1,0\n9,b,9,0\n`, PLAIN],
  [
    'SUMO’s output',
    `<fcd-export>${[0, 9].map((time) => `<timestep time="${time}"><vehicle id="A\u202eB" x="0" y="0"/><vehicle id="b" x="9" y="0"/></timestep>`).join('')}</fcd-export>`,
    'A\ufffdB',
  ],
])('the names of moving nodes in %s are plain', async (_, content, name) => {
  expect((await openFile(new File([content], 'input'))).trace.ids).toEqual([name, 'b']);
});

test('a capture, its SCL file and a table of streams still agree on a name that has been made plain', async () => {
  const id = `${RAW_IN_FRAME}LD/LLN0$GO$trip`;
  const files = [new File([captureOf(id)], 'bay.pcap'), new File([STATION_WITH_CONTROLS], 'bay.scd')];
  const streams = [{ id, subscribers: [RAW] }];
  const result = await run(
    { kind: 'substation', capture: 'bay.pcap', scl: 'bay.scd', streams },
    { ...SHORT, files },
  );
  expectPlain(result, PLAIN);
  expect(result.notes.join()).not.toMatch(/No captured stream|has no control block/);
});

test('a lane answers to its label as it was written and as it is shown', async () => {
  const scenario = { kind: 'substation', schemes: [{ id: 'ecdsa', label: RAW }] };
  const set = { ...SHORT.set, [`${RAW}.poolTokens`]: 8, [`${PLAIN}.refillTokens`]: 2 };
  const result = await run(scenario, { set });
  expectPlain(result, PLAIN);
  expect(result.scenario.schemes).toMatchObject([{ label: PLAIN, poolTokens: 8, refillTokens: 2 }]);
});

test('a plug-in’s name, a link’s name, a lesson’s words and a refusal are plain', async () => {
  const toy = await import(`data:text/javascript,${encodeURIComponent(TOY_PLUGIN)}`);
  expect(pluginScheme({ ...toy.default, name: RAW, summary: RAW })).toMatchObject({
    name: PLAIN,
    summary: PLAIN,
  });
  expect(sharedRunSchema.parse({ name: RAW }).name).toBe(PLAIN);
  expect(lessonFile.shape.summary.parse(`${RAW}\n${RAW}`)).toBe(`${PLAIN}\n${PLAIN}`);
  await expect(run({ kind: 'substation', [RAW]: 1 })).rejects.toThrow(`${PLAIN}: unknown parameter`);
});

test.skipIf(process.platform === 'win32')(
  'a file keeps its name, which the command never prints raw',
  async () => {
    const { write, sigscope } = inProcess();
    const table = write(`${RAW}.csv`, 'time,source,size\n0,a,40\n0.1,a,40\n');
    const { stdout } = await sigscope('run', table, '--schemes', 'none', '--json');
    expect(JSON.parse(stdout).scenario.messages).toBe(table);
    expectPlain(stdout.split('\n'), 'A\\u001b\\u009b\\u202eB.csv');
    expectPlain((await sigscope('run', table, '--seed', RAW)).stderr.split('\n'), PLAIN);
  },
);
