// Sets and marks a class without workers, and solves a worksheet.
import { readAssignment } from '../../sim/features/assignments/assignment.ts';
import { evaluateFormula } from '../../sim/features/assignments/forging.ts';
import { markClass } from '../../sim/features/assignments/marks.ts';
import { markStudent, setStudent } from '../../sim/features/assignments/service.ts';
import { setAssignment } from '../../sim/features/assignments/set.ts';
import { blankAnswers } from '../../sim/features/assignments/worksheet.ts';

export const studentsUpTo = (count) =>
  Array.from({ length: count }, (_, i) => ({ id: `00${i + 1}`, name: `Student ${'ABCDEFGHIJKL'[i]}` }));

const SECRET = '5e'.repeat(32);

/** A new set gets a fixed secret in place of its random one, so that every test sees the same draws. */
export async function setFor(text, students, earlier) {
  const assignment = readAssignment({ name: 'a.yaml', text });
  const secret = earlier?.secret ?? SECRET;
  const setOne = (source, student) => setStudent({ ...source, secret }, student);
  const { set, notes } = await setAssignment(assignment, students, earlier, setOne, () => undefined);
  return { set: { ...set, secret }, notes, worksheets: set.students.map(({ worksheet }) => worksheet) };
}

export const fileOf = (worksheet, answers, changes = {}) =>
  JSON.stringify({ ...blankAnswers(worksheet), answers, ...changes });

export function mark(set, contents, markOne = markStudent) {
  const files = Object.entries(contents).map(([name, content]) => {
    const blob = new Blob([content]);
    return { name, size: blob.size, content: async () => blob };
  });
  return markClass(set, files, markOne, () => undefined);
}

/** Forges from the challenge alone, as a student would. */
export function forge(challenge) {
  const signed = (message, formula) => ({ message, signature: evaluateFormula(formula, challenge) });
  if (challenge.scheme === 'hash-list')
    return signed(challenge.seen[1].message.slice(1, 4), '0x00000007 | p2[64:256]');
  const rows = challenge.seen.map(({ message }, i) => {
    const [time, , bay] = message.split(', ');
    return { i: i + 1, message, time, bay };
  });
  const pair = rows.filter(({ time }) => rows.filter((row) => row.time === time).length === 2);
  const later = rows.find((row) => !pair.includes(row) && pair.some(({ bay }) => bay === row.bay));
  const [from, to] = pair[0].bay === later.bay ? pair : pair.toReversed();
  const nonce = challenge.scheme === 'ra' ? `r${later.i} | ` : '';
  return signed(later.message.replace(from.bay, to.bay), `${nonce}s${later.i} * s${to.i} / s${from.i}`);
}
