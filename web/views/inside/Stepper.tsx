import { useStepKeys } from '../../ui/use-step-keys.ts';
import { setParams } from '../../platform/router.ts';
import type { InsideStep } from '../../../sim/features/inside/steps/step.ts';

export function Stepper({ steps, at }: { steps: InsideStep[]; at: number }) {
  const show = (index: number) => {
    if (steps[index]) setParams({ step: steps[index].id });
  };
  const [back, next] = [() => show(at - 1), () => show(at + 1)];
  useStepKeys(back, next);
  return (
    <nav className="inside-stepper" aria-label="Steps">
      <button aria-disabled={at === 0} onClick={back}>
        ‹ Back
      </button>
      <ol>
        {steps.map(({ id, name }, i) => (
          <li key={id} className={i <= at ? 'reached' : undefined}>
            <button aria-current={i === at ? 'step' : undefined} aria-label={name} onClick={() => show(i)}>
              <span>{name}</span>
            </button>
          </li>
        ))}
      </ol>
      <button aria-disabled={at === steps.length - 1} onClick={next}>
        Next ›
      </button>
    </nav>
  );
}
