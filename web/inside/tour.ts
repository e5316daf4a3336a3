// A message's steps and their figures: its scheme's own, around the bytes and the verdict that every scheme has.
import type { ReactNode } from 'react';
import { plural } from '../../sim/scenarios/wording.ts';
import type { Look } from '../../sim/study/inside/look.ts';
import { AggregateFigure } from './aggregate/AggregateFigure.tsx';
import { AGGREGATE_CHECKS, aggregateSteps } from './aggregate/steps.ts';
import { Journey } from './Journey.tsx';
import { LomosFigure } from './lomos/LomosFigure.tsx';
import { LOMOS_CHECKS, lomosSteps } from './lomos/steps.ts';
import { MontgomeryFigure } from './montgomery/MontgomeryFigure.tsx';
import { montgomerySteps, RSA_CHECKS } from './montgomery/steps.ts';
import { RaFigure } from './ra/RaFigure.tsx';
import { RA_CHECKS, raSteps } from './ra/steps.ts';
import { tex, type Checks, type Step } from './step.ts';
import { verdictText, verdictTitle } from './verdict.ts';

interface Tour {
  steps: Step[];
  figure: (step: string) => ReactNode;
}

const VERIFIES = tex`\mathrm{Verify}(\text{key}, m, \sigma)`;

function ownTour(look: Look): Tour & { checks: Checks } {
  const { walk, hostile } = look;
  switch (walk?.kind) {
    case 'ra':
      return {
        steps: raSteps(walk),
        checks: RA_CHECKS,
        figure: (step) => <RaFigure {...{ walk, step, hostile }} />,
      };
    case 'lomos':
      return {
        steps: lomosSteps(walk),
        checks: LOMOS_CHECKS,
        figure: (step) => <LomosFigure {...{ walk, step }} />,
      };
    case 'aggregate':
      return {
        steps: aggregateSteps(walk),
        checks: AGGREGATE_CHECKS,
        figure: (step) => <AggregateFigure {...{ walk, look, step }} />,
      };
    case 'montgomery':
      return {
        steps: montgomerySteps(walk),
        checks: RSA_CHECKS,
        figure: (step) => <MontgomeryFigure {...{ walk, look, step }} />,
      };
    case undefined:
      return { steps: [], checks: [[VERIFIES, look.verdict]], figure: () => <Journey look={look} /> };
  }
}

export function tourOf(look: Look): Tour {
  const { steps, checks, figure } = ownTour(look);
  const { walk, verdict, anatomy, sent, hostile } = look;
  const bytes: Step = {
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
  const last: Step = {
    id: 'verdict',
    name: 'Verdict',
    stage: 'Verifying',
    title: verdictTitle(look),
    text: `${beyond ? 'The arithmetic holds, but that is not all that a receiver checks. ' : ''}${verdictText(look)}`,
    equations: checks.map(([equation]) => equation),
    holds: checks.slice(0, reached).map((_, i) => check === 'ok' || i < reached - 1),
  };
  const verifying = steps.filter(({ stage }) => stage === 'Verifying');
  const signing = hostile ? [] : steps.filter((step) => !verifying.includes(step));
  return { steps: [...signing, bytes, ...verifying, last], figure };
}
