// What does it protect? One attack at a time, stepped through on real values.
import { ATTACKS } from '../../../sim/auth/attacks/list.ts';
import type { AttackTrial } from '../../../sim/auth/attacks/trial.ts';
import { schemeById } from '../../../sim/auth/registry.ts';
import { laneColors } from '../../ui/colors.ts';
import type { LabStore } from '../../state/store.ts';
import { ContentsSidebar, ContentsMenu } from '../../ui/Contents.tsx';
import { useKey } from '../../ui/keys.ts';
import { useComputed } from '../../ui/use-computed.ts';
import { call } from '../../platform/client.ts';
import { setParams, showView } from '../../platform/router.ts';
import './attacks.css';
import { attacksAddress, schemesOf, type AttackChoice } from '../../platform/links/attacks-address.ts';
import { useSlideHeadline } from '../../ui/slide-headline.tsx';
import { Stepper } from '../../ui/Stepper.tsx';
import { Options } from '../../ui/fields.tsx';
import { Sequence } from './Sequence.tsx';
import { StepDetail } from './StepDetail.tsx';

const MOST_NAMED = 3;
/** The Lab opens this long before the attack. */
const LEAD_IN_S = 0.0002;

const PAGES = ATTACKS.map(({ id, name, off }) => ({
  id,
  name,
  note: off.length > MOST_NAMED ? 'any scheme' : off.map((one) => schemeById(one).name).join(', '),
}));

function Controls({ attack, scheme, defended, seed }: AttackChoice) {
  const flip = () => setParams({ defence: defended ? 'off' : 'on' });
  useKey('x', 'Switch the defence', flip);
  function choose(id: string): void {
    const side = (defended ? attack.on : attack.off).includes(id) ? defended : !defended;
    setParams({ scheme: id, defence: side ? 'on' : 'off' });
  }
  return (
    <div className="attacks-controls">
      <label>
        <span>Scheme</span>
        <select value={scheme} onChange={({ target }) => choose(target.value)}>
          <Options of={schemesOf(attack).map((id) => schemeById(id))} />
        </select>
      </label>
      <label className="attacks-switch">
        <input type="checkbox" role="switch" checked={defended} onChange={flip} />
        <span>Defence:</span> {attack.defence} <span>({defended ? 'on' : 'off'})</span>
      </label>
      <button
        className="quiet"
        title={`Keys are made from seed ${seed}`}
        onClick={() => setParams({ seed: (seed + 1) >>> 0 })}
      >
        New keys
      </button>
    </div>
  );
}

function Stage({ trial, step, lab }: AttackChoice & { trial: AttackTrial; lab: LabStore }) {
  const { steps, setting, forged, missedDeadlines: missed, scenario } = trial;
  const current = Math.min(step, steps.length);
  const harmed = forged || (missed !== undefined && missed.withFlood > missed.withoutFlood);
  const onStep = (to: number) => setParams({ step: to });
  function tryInLab(): void {
    const { atS } = scenario!.interventions.find(({ kind }) => kind !== 'trip')!;
    lab.open({ scenario, playheadS: Math.max(0, atS - LEAD_IN_S) });
    showView('lab');
  }
  return (
    <>
      <Sequence {...{ steps, current, harmed, onStep }} />
      <section className="card attacks-detail" aria-label="Step">
        <div aria-live="polite">
          <StepDetail key={current} step={steps[current - 1]!} {...{ harmed, setting }} />
        </div>
        <footer className="stepping">
          <Stepper at={current - 1} count={steps.length} onStep={(index) => onStep(index + 1)}>
            <span>
              Step {current} of {steps.length}
            </span>
          </Stepper>
          {scenario && <button onClick={tryInLab}>Try it in the Lab</button>}
        </footer>
      </section>
    </>
  );
}

export const addressSchema = attacksAddress;

export default function Attacks({ lab, address: choice }: { lab: LabStore; address: AttackChoice }) {
  const { attack, scheme, seed, defended } = choice;
  // The trials with and without the defence are computed together, so that the switch answers at once.
  const { value, error, busy } = useComputed(
    (signal) => call('library.attack', [attack.id, { seed, schemes: [scheme] }], { signal }),
    [attack, scheme, seed],
  );
  const headline = useSlideHeadline();
  const trial = busy ? undefined : value?.trials.find((one) => one.defended === defended);
  return (
    <>
      <ContentsSidebar title="Attacks" view="attacks" pages={PAGES} current={attack.id} />
      <main className="attacks" style={{ '--scheme': laneColors([{ scheme }])[0] }}>
        <header>
          {headline ?? (
            <>
              <h1>{attack.name}</h1>
              <ContentsMenu label="Attack" view="attacks" pages={PAGES} current={attack.id} />
              <p>{attack.summary}</p>
            </>
          )}
        </header>
        <Controls {...choice} />
        <div className="attacks-stage">
          {trial ? (
            <Stage {...choice} {...{ trial, lab }} />
          ) : (
            <p className="card waiting" role={error ? 'alert' : 'status'}>
              {error ?? 'Making keys and staging the attack…'}
            </p>
          )}
        </div>
      </main>
    </>
  );
}
