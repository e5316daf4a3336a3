import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { list, run } from '../../sim/index.ts';
import { LESSONS } from '../../sim/features/lessons/built-in.ts';
import { holds, readCondition } from '../../sim/features/lessons/condition.ts';
import { checkLesson } from '../../sim/features/lessons/check.ts';
import { answersTo, changeOf, figureText, truthOf } from '../../sim/features/lessons/evaluate.ts';
import { figuresIn, inWords } from '../../sim/features/lessons/metric-ref.ts';
import { readLesson } from '../../sim/features/lessons/lesson.ts';
import { evidenceIn } from '../../sim/features/lessons/runs.ts';
import { evidenceOf } from '../../sim/features/lessons/service.ts';
import { packLesson, unpackLesson } from '../../web/platform/links/lesson-link.ts';
import { COSTS } from '../../sim/features/lab/charts/costs.ts';
import { fileTypeOf } from '../../sim/formats/open-file.ts';
import { SAMPLE } from './sample.ts';

async function judged(text: string) {
  const lesson = readLesson('sample.yaml', text);
  const findings = await checkLesson(lesson, evidenceOf);
  return {
    claims: lesson.claims.map((claim) => truthOf(claim, findings)),
    answers: answersTo(lesson.slides[0]!.choices, findings),
    figures: lesson.slides.flatMap((slide) => figuresIn(slide.text)).map((one) => figureText(one, findings)),
  };
}

test('figures, answers and claims come from the run', async () => {
  expect(await judged(SAMPLE)).toEqual({
    claims: ['true', 'true'],
    answers: ['false', 'true', 'false'],
    figures: ['2 ms', '2.5 ms'],
  });
});

test('a changed run makes a claim false, and changes the right answer', async () => {
  expect(await judged(SAMPLE.replace('durationS: 0.3', 'durationS: 0.3, linkMbps: 10'))).toMatchObject({
    claims: ['false', 'true'],
    answers: ['false', 'false', 'true'],
  });
});

test('an altered delivery counts for neither side of onTimeRatio, and a share of nothing is none', async () => {
  const onTimeRatioIn = async (keys) => {
    const result = await run({ kind: 'substation', crypto: 'modelled', schemes: ['hmac'], ...keys });
    return [result.lanes[0].outcomes.rejected, evidenceIn(result).lanes[0].onTimeRatio];
  };
  const interventions = [{ atS: 0, kind: 'tamper' }];
  expect(await onTimeRatioIn({ durationS: 0.3, interventions })).toEqual([3, 1]);
  expect(await onTimeRatioIn({ durationS: 0.01, faultsPerS: 0, heartbeatMs: 60_000 })).toEqual([0, null]);
});

test('a lane wins only if the verdict says so, and goes by its label without the badge', async () => {
  const lanes = `[ecdsa, lomos, { id: lomos, label: 'Few, quick', coverage: essential }]`;
  const claims = [
    'race/Few, quick/latencyUs.mean is lowest',
    'race/Few, quick/wins = true',
    'race/LoMoS/wins = true',
  ];
  const text =
    SAMPLE.replace('[ecdsa, lomos]', lanes) +
    claims.map((one) => `  - { text: It is so., if: '${one}' }\n`).join('');
  expect((await judged(text)).claims.slice(2)).toEqual(['true', 'false', 'true']);
});

test('a false claim about an attack or a changed message is caught', async () => {
  const runs = `runs:
  cut: { attack: cut-and-join, scheme: lomos, defence: on }
  changed: { inside: hmac, edit: something else }`;
  const claims = ['cut/forged = true', 'cut/forged = false', 'changed/verdict = ok', 'changed/verdict = mac'];
  const text =
    SAMPLE.replace('runs:', runs) + claims.map((one) => `  - { text: It is so., if: ${one} }\n`).join('');
  expect((await judged(text)).claims.slice(2)).toEqual(['false', 'true', 'false', 'true']);
});

test('nothing holds, and no choice is right, while its run is unfinished, failed or without the lane', () => {
  const { claims, slides } = readLesson('sample.yaml', SAMPLE);
  for (const [found, truth] of [
    [undefined, 'pending'],
    [new Error('refused'), 'unknown'],
    [{ figures: {}, lanes: [] }, 'unknown'],
  ] as const) {
    const findings = new Map([['race', found]]);
    expect(truthOf(claims[0]!, findings)).toBe(truth);
    expect(answersTo(slides[0]!.choices, findings)).toEqual([truth, truth, truth]);
  }
});

test.each([
  ['r/deadlineMs = 1100 us', true],
  ['r/deadlineMs != 0.0011 s', false],
  ['r/a/meanUs >= r/deadlineMs', true],
  ['r/a/meanUs > r/deadlineMs', false],
  ['r/a/meanUs is highest', true],
  ['r/On/off/meanUs is lowest', false],
  ['r/On/off/meanUs < 1 s', false],
  ['r/On/off/meanUs = none', true],
  ['r/a/notices.gap = 0', true],
  ['r/faultsPerS <= 20', true],
])('the condition %s is %s', (source, expected) => {
  const lanes = [
    { label: 'A', scheme: 'a', meanUs: 1100, notices: {} },
    { label: 'On/off', scheme: 'b', meanUs: null },
  ];
  const evidence = { figures: { deadlineMs: 1.1, faultsPerS: 20 }, lanes };
  expect(holds(readCondition(source, ['r']), () => evidence)).toBe(expected);
});

test('a figure’s name gives its unit', () => {
  const fields = ['latencyUs.max', 'cpuMs.0', 'dryAtS', 'faultsPerS', 'authBytesPerMessage', 'onTimeRatio'];
  expect(fields.map((field) => inWords(field, 1))).toEqual(['1 µs', '1 ms', '1 s', '1', '1 byte', '100%']);
});

test('JSON, and a file with a BOM and CRLF, are the same lesson', () => {
  const { slides, claims } = readLesson('a', SAMPLE);
  for (const text of [JSON.stringify(parse(SAMPLE)), `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`])
    expect(readLesson('b', text)).toMatchObject({ slides, claims });
});

test.each([
  ['version: 1', 'version: 2', /:1: .*reads version 1/],
  ['summary:', 'sumary:', /:4: .*did you mean summary/],
  ['Two schemes race.', 'x'.repeat(201), /:4: .*limit of 200 characters/],
  ['preset: substation', 'preset: substaton', /:7: .*did you mean substation/],
  ['durationS: 0.3', 'durationS: -1', /:8: .*out of range/],
  ['[ecdsa, lomos]', '[ecdsa, lomoss]', /:6: .*did you mean lomos/],
  ['show: race', 'show: rase', /:11: .*did you mean race/],
  ['show: race', 'show: race\n    step: 2', /:12: .*has no step/],
  ['show: race', 'show: race\n    lane: 3', /:12: .*has only 2/],
  ['{race/deadlineMs}', '{alert(1)}', /:12: .*is not a figure/],
  ['{race/deadlineMs}', '{race/constructor.name}', /:12: .*unknown field/],
  ['race/ECDSA/', 'race/RSA/', /:14: .*no lane called RSA/],
  ['phasesUs.verify', 'phasesUs.verfy', /:18: .*did you mean verify/],
  ['phasesUs.verify', 'phasesUs', /:18: .*holds several values/],
  ['is lowest', '< 2', /:21: .*give the time a unit/],
  ['is lowest', '< race/bays', /:21: .*only with a time/],
  ['show: race', 'show: race\n    chart: 9', /:12: .*chart: race has only 4/],
  ['show: race', 'show: race\n    headline: A {race/bais}', /:12: .*did you mean bays/],
  ['{race/deadlineMs}', '{race/deadlineMs', /:12: .*lacks one of its braces/],
  ['{race/ecdsa/', 'race/ecdsa/', /:18: .*lacks one of its braces/],
  ['title: The race', 'title: In {race/bays} bays', /:10: .*would be shown as it is/],
  ['ECDSA is late.', 'It has {race/bays} bays.', /:22: .*would be shown as it is/],
  ['ECDSA/onTimeRatio = 100%', 'ECDSA/wins = ture', /:14: .*never "ture"; write true or false/],
  ['ECDSA/onTimeRatio = 100%', 'ECDSA/wins != 1', /:14: .*write true or false/],
  ['ECDSA/onTimeRatio = 100%', 'ECDSA/onTimeRatio = all', /:14: .*write a number/],
  ['ECDSA/onTimeRatio = 100%', 'ECDSA/runsDryAtS = never', /:14: .*write a number, or none/],
  ['ECDSA/onTimeRatio = 100%', 'ECDSA/dominantPhase = verfy', /:14: .*did you mean verify/],
  ['lesson: sample', 'leson: sample', /:2: .*did you mean lesson/],
  ['claims:', `# ${'x'.repeat(100_000)}\nclaims:`, /limit of 100 KB/],
])('a fault in place of "%s" is named, with its line', async (good, bad, message) => {
  await expect(judged(SAMPLE.replace(good, bad))).rejects.toThrow(message);
});

test('braces that hold no figure, and a word that is merely the wrong answer, are no faults', async () => {
  const text = SAMPLE.replace('Who meets', 'A block opens with { and/or not. Who meets').replace(
    'race/ECDSA/onTimeRatio = 100%',
    '[race/ECDSA/dominantPhase = sign, race/ECDSA/coveredBits = 32, race/ECDSA/scheme != eddsa]',
  );
  expect((await judged(text)).answers).toEqual(['false', 'true', 'false']);
});

test('a changed run leaves a sentence its own figures, and gives the new ones beside them', () => {
  const findings = (lane) => new Map([['r', lane && { figures: {}, lanes: [{ label: 'A', ...lane }] }]]);
  const own = findings({ runsDryAtS: 2, onTimeRatio: 0.2, sent: 5, expected: 9 });
  const changes = (now) =>
    ['runsDryAtS', 'onTimeRatio', 'sent', 'expected'].map((field) =>
      changeOf({ run: 'r', lane: 'A', field }, own, findings(now)),
    );
  expect(changes({ runsDryAtS: null, onTimeRatio: 1, sent: 5 })).toEqual([
    '(now never)',
    '(now 100%)',
    undefined,
    '(not in this run)',
  ]);
  expect(changes(undefined).filter(Boolean)).toEqual([]);
});

test.each([
  ['{ inside: hmac }', 'byte', /:13: .*no step byte; choose from bytes, verdict/],
  ['{ inside: hmac }', '3', /:13: .*no step 3; choose from bytes, verdict/],
  ['{ attack: cut-and-join, scheme: lomos, defence: on }', '9', /:13: .*no step 9; .*1, 2, 3, last/],
])('%s has no step %s', async (other, step, message) => {
  const text = SAMPLE.replace('runs:', `runs:\n  other: ${other}`);
  await expect(judged(text.replace('show: race', `show: other\n    step: ${step}`))).rejects.toThrow(message);
});

test('the manual’s example is a lesson whose claim holds', async () => {
  const manual = readFileSync(new URL('../../docs/guides/teaching.md', import.meta.url), 'utf8');
  const example = /```yaml\n([^`]+)```/.exec(manual)![1]!;
  expect(await judged(example)).toMatchObject({ claims: ['true'], answers: ['false', 'true'] });
});

test.each([SAMPLE, SAMPLE.replace('lesson:', 'leson:')])(
  'a lesson is not taken for a scenario: %#',
  async (text) => {
    const file = new File([text], 'sample.yaml');
    expect((await fileTypeOf(file)).type.id).toBe('lesson');
    await expect(run(file)).rejects.toThrow('it is a lesson');
  },
);

test('the chart of a reserve ends with the traffic, before the reserve fills up again', async () => {
  const keys = { bays: 2, durationS: 0.5, drainS: 1, faultsPerS: 100, schemes: ['ra'] };
  const result = await run({ kind: 'substation', crypto: 'modelled', ...keys });
  const charts = COSTS.charts.map((chart) => chart({ result, deadline: { value: 2000 }, frameBytes: 1500 }));
  const end = charts.find(({ name }) => name === 'reserve').figure.series[0].points.at(-1);
  expect(end.x).toBeCloseTo(0.5, 1);
  expect(end.y).toBeLessThan(100 * result.lanes[0].series.at(-1).reserve - 10);
});

describe('the built-in lessons', () => {
  test('are listed', async () => {
    expect((await list()).lessons.map(({ id }) => `${id}.yaml`)).toEqual(
      LESSONS.map(({ file }) => file.name),
    );
    expect(LESSONS.length).toBeGreaterThanOrEqual(8);
  });

  test('name essential bits in the label of every lane that has them', () => {
    const lanes = LESSONS.flatMap(({ runs }) =>
      [...runs.values()].flatMap(({ scenario }) => scenario?.schemes ?? []),
    );
    const labels = lanes.filter(({ coverage }) => coverage === 'essential').map(({ label }) => label);
    expect(new Set(labels)).toEqual(new Set(['RA, essential', 'LoMoS, essential']));
  });

  test.each(LESSONS)('no question on the sheet of $id prints a figure that is asked for', ({ slides }) => {
    const votes = slides.filter(({ phase }) => phase === 'predict');
    const asked = votes.flatMap(({ choices }) => choices.flatMap(({ conditions }) => conditions));
    for (const figure of votes.flatMap(({ headline, text }) => figuresIn([...headline, ...text])))
      expect(asked.map(({ left }) => left)).not.toContainEqual(figure);
  });

  test('each fit into a link', () => {
    for (const { file } of LESSONS) expect(unpackLesson(packLesson(file))).toEqual(file);
  });

  test.each(LESSONS)(
    '$id has votes, a headline and notes on every slide, and no typed-in number',
    ({ slides }) => {
      expect(slides.filter(({ phase }) => phase === 'predict').length).toBeGreaterThanOrEqual(2);
      for (const { headline, text, notes, title } of slides) {
        expect(notes.join('')).not.toBe('');
        expect(headline).not.toEqual([title]);
        expect(
          [...headline, ...text, ...notes].filter((part) => typeof part === 'string').join(''),
        ).not.toMatch(/\d/);
      }
    },
  );
});
