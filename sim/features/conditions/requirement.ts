// A bound on a result, as `--require` gives it: [SCHEME:]FIELD OPERATOR VALUE[UNIT].
import { InputError, under } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { hint } from '../../base/validate.ts';
import { isVerified } from '../../engine/delivery.ts';
import { kindOf } from '../../kinds/index.ts';
import { COMMON_METRICS, metric, readMetric } from '../../run/metrics.ts';
import type { LaneResult, Result } from '../../run/result.ts';
import { boundOn, compare, isTime, operand } from './compare.ts';

const FORM = /^(?:(.+):)?\s*([\w.-]+)\s*(<=|>=|==|=|<|>)\s*(-?[\d.]+(?:e-?\d+)?)\s*(us|µs|ms|s)?$/;

/** Numbers of a lane that are not metrics, because a sweep gives them columns of their own. */
const OTHER_FIELDS = [metric('securityBits', 'Security level'), metric('coveredBits', 'Bits covered')];

/** Why a field exceeds every bound, if it does. */
function whyUnbounded(lane: LaneResult, field: string): string | undefined {
  if (field === 'runsDryAtS' && lane.runsDryAtS === null) return 'it never runs dry';
  if (field === 'coveredBits' && lane.coveredBits === 'all') return 'it covers all bits';
  const missesSome = lane.rootCauses.some(({ outcome }) => !isVerified(outcome));
  return field === 'worst' && missesSome ? 'some deliveries are never verified' : undefined;
}

/** A value that is zero or missing only because nothing happened meets no bound. */
function whyUntested(lane: LaneResult, field: string, value: number | null): string | undefined {
  if (value && Number.isFinite(value)) return undefined;
  if (lane.outcomes.onTime + lane.outcomes.late === 0)
    return `it verified nothing${lane.expected === 0 ? ', because no delivery was due' : ''}`;
  const isUnchecked = lane.attacks.every(({ sent, unchecked }) => sent === 0 || unchecked);
  return field.endsWith('.accepted') && isUnchecked ? 'no attack reached a receiver’s check' : undefined;
}

/**
 * Checks a condition against the result of a run that has not started yet. The function that it returns
 * says how the finished lanes break the condition.
 */
export function parseRequirement(condition: string, blank: Result): (lanes: LaneResult[]) => string[] {
  return under([`--require "${condition}"`], () => {
    const [, name, field = '', operator = '', digits, unit] = FORM.exec(condition.trim()) ?? [];
    if (Number.isNaN(Number(digits)))
      throw new InputError('write it like "worst<=3ms" or "lomos:outcomes.late=0"');
    const isChosen = ({ scheme, label }: LaneResult) =>
      name === undefined || name === scheme || plainText(name) === label;
    if (!blank.lanes.some(isChosen)) throw new InputError(`the run has no scheme called ${name!}`);
    const id = field === 'worst' ? 'latencyUs.max' : field;
    const known = [...COMMON_METRICS, ...kindOf(blank.scenario).metrics, ...OTHER_FIELDS];
    const declared = known.find((one) => one.id === id);
    if (!declared)
      throw new InputError(
        `unknown field ${field}; ${hint(field, ['worst', ...known.map((one) => one.id)])}`,
      );
    if (!unit && field === 'worst') throw new InputError('give the time a unit: us, ms or s');
    const bound = boundOn(id, Number(digits), unit);

    function whyBroken(lane: LaneResult): string | undefined {
      const unbounded = whyUnbounded(lane, field);
      const value = unbounded ? Infinity : readMetric(declared!, lane);
      const untested = whyUntested(lane, field, value);
      if (untested || compare(operand(id, value), operator, bound)) return untested;
      return (
        unbounded ??
        `${field} is ${value ?? 'unknown'}${isTime(id) && value !== null ? ` ${declared!.unit}` : ''}`
      );
    }
    return (lanes) =>
      lanes.filter(isChosen).flatMap((lane) => {
        const why = whyBroken(lane);
        return why ? [`${lane.label} breaks ${condition}: ${why}`] : [];
      });
  });
}
