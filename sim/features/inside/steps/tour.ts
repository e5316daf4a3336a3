// Lists Inside's steps for a message: those of its scheme, and the bytes and verdict steps that every scheme has.
import { plural } from '../../../base/wording.ts';
import type { Look } from '../look.ts';
import { AGGREGATE_CHECKS, aggregateSteps } from './aggregate.ts';
import { changeText, formStep } from './form.ts';
import { lomosChecks, lomosSteps } from './lomos.ts';
import { montgomerySteps, RSA_CHECKS } from './montgomery.ts';
import { raChecks, raSteps } from './ra.ts';
import { tex, type VerifierChecks, type InsideStep } from './step.ts';
import { verdictText, verdictTitle } from './verdict.ts';

const VERIFIES = tex`\mathrm{Verify}(\text{key}, m, \sigma)`;

function ownTour({ walk, verdict }: Look): [InsideStep[], VerifierChecks] {
  switch (walk?.kind) {
    case 'ra':
      return [raSteps(walk), raChecks(walk)];
    case 'lomos':
      return [lomosSteps(walk), lomosChecks(walk)];
    case 'aggregate':
      return [aggregateSteps(walk), AGGREGATE_CHECKS];
    case 'montgomery':
      return [montgomerySteps(walk), RSA_CHECKS];
    case undefined:
      return [[], [[VERIFIES, verdict]]];
  }
}

export function tourOf(look: Look): InsideStep[] {
  const [steps, checks] = ownTour(look);
  const { walk, verdict, anatomy, sent, hostile, form } = look;
  const bytes: InsideStep = {
    id: 'bytes',
    name: 'Bytes',
    stage: 'On the wire',
    title: `${plural(sent.authenticator.length, 'byte')} travel with the message`,
    text: anatomy.explanation,
  };
  // A receiver also refuses for what it remembers, such as a replay, whatever the arithmetic says.
  const check = walk && 'check' in walk ? walk.check : verdict;
  const beyond = check === 'ok' && verdict !== 'ok';
  const reached = check === 'ok' ? checks.length : checks.findIndex((one) => one.includes(check)) + 1;
  const last: InsideStep = {
    id: 'verdict',
    name: 'Verdict',
    stage: 'Verifying',
    title: verdictTitle(look),
    text:
      changeText(look) ??
      `${beyond ? 'The arithmetic holds, but that is not all that a receiver checks. ' : ''}${verdictText(look)}`,
    equations: checks.map(([equation]) => equation),
    holds: checks.slice(0, reached).map((_, i) => check === 'ok' || i < reached - 1),
  };
  const verifying = steps.filter(({ stage }) => stage === 'Verifying');
  const signing = hostile ? [] : steps.filter((step) => !verifying.includes(step));
  return [...(form ? [formStep(look, form)] : []), ...signing, bytes, ...verifying, last];
}
