// Shows what was computed for one message, step by step. The address holds the state, and a worker computes the values.
import { useState } from 'react';
import type { Look } from '../../../sim/features/inside/look.ts';
import { laneColors } from '../../ui/colors.ts';
import type { LabStore } from '../../state/store.ts';
import { EMBEDDED } from '../../platform/embedding.ts';
import { go, setParams } from '../../platform/router.ts';
import { insideAddress, type InsideAddress } from '../../platform/links/inside-address.ts';
import { Stepper } from '../../ui/Stepper.tsx';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { Bytes, Anatomy } from './Bytes.tsx';
import { Figure } from './drawing.tsx';
import './drawing.css';
import { Edits } from './Edits.tsx';
import './inside.css';
import './bytes.css';
import './controls.css';
import './responsive.css';
import './embed.css';
import { FormFigure } from './form/FormFigure.tsx';
import { FORM_STEP } from '../../../sim/features/inside/steps/form.ts';
import { Narration } from './Narration.tsx';
import { partsOf, proofParts } from './parts.ts';
import { Topics } from './Topics.tsx';
import { tourOf } from '../../../sim/features/inside/steps/tour.ts';
import { useLook, type LoadedLook } from './use-look.ts';
import { AggregateFigure } from './aggregate/AggregateFigure.tsx';
import { Journey } from './Journey.tsx';
import { LomosFigure } from './lomos/LomosFigure.tsx';
import { MontgomeryFigure } from './montgomery/MontgomeryFigure.tsx';
import { RaFigure } from './ra/RaFigure.tsx';

/** One step's figure. */
function Scene({ look, step }: { look: Look; step: string }) {
  const { walk, hostile } = look;
  switch (walk?.kind) {
    case 'ra':
      return <RaFigure {...{ walk, step, hostile }} />;
    case 'lomos':
      return <LomosFigure {...{ walk, step }} />;
    case 'aggregate':
      return <AggregateFigure {...{ walk, look, step }} />;
    case 'montgomery':
      return <MontgomeryFigure {...{ walk, look, step }} />;
    case undefined:
      return <Journey look={look} />;
  }
}

function Walk({ loaded, address }: { loaded: LoadedLook; address: InsideAddress }) {
  const { look, changes } = loaded;
  const steps = tourOf(look);
  const [cursor, onMove] = useState(0);
  // Only some messages have a step for their form. It counts as 0, so that a number means the same step for all.
  const firstNumber = look.form ? 0 : 1;
  const at = Math.max(
    0,
    steps.findIndex(({ id }, i) => id === address.step || String(firstNumber + i) === address.step),
  );
  const step = steps[at]!;
  const showStep = (index: number) => setParams({ step: steps[index]!.id });
  const parts = partsOf(look);
  const proof = look.walk?.kind === 'lomos' && look.walk.signing;
  return (
    <div className="inside-walk stepping" data-step={step.id} style={{ '--scheme': laneColors([look])[0] }}>
      <section className="card inside-figure" aria-label="Figure" tabIndex={0}>
        {step.id === 'bytes' ? (
          <Anatomy parts={parts} />
        ) : step.id === FORM_STEP ? (
          <FormFigure {...{ look, cursor, onMove }} />
        ) : (
          <div className={step.id === 'verdict' ? 'spoiler' : undefined}>
            <Figure label={`${step.title}. The text beside it says the same, and gives the values.`}>
              <Scene look={look} step={step.id} />
            </Figure>
          </div>
        )}
      </section>
      <Narration step={step} />
      <nav className="inside-stepper" aria-label="Steps">
        <Stepper at={at} count={steps.length} onStep={showStep}>
          <ol>
            {steps.map(({ id, name }, i) => (
              <li key={id} className={i <= at ? 'reached' : undefined}>
                <button
                  aria-current={i === at ? 'step' : undefined}
                  aria-label={name}
                  onClick={() => showStep(i)}
                >
                  <span>{name}</span>
                </button>
              </li>
            ))}
          </ol>
        </Stepper>
      </nav>
      <Edits {...{ look, address }} />
      <Bytes parts={proof ? proofParts(parts, proof) : parts} flips={changes.flips} {...{ cursor, onMove }} />
    </div>
  );
}

export const addressSchema = insideAddress;

export default function Inside({ lab, address }: { lab: LabStore; address: InsideAddress }) {
  const { topic } = address.subject;
  const { loaded, error, busy } = useLook(lab, address);
  return (
    <main className="inside" aria-busy={busy}>
      {!EMBEDDED && <Topics {...{ lab, topic, loaded }} />}
      {loaded ? (
        <Walk key={topic} {...{ loaded, address }} />
      ) : (
        <div className="card waiting">
          <h1>{error ? 'This address cannot be shown' : 'Signing and verifying…'}</h1>
          {error && (
            <ErrorMessage remedies={[{ label: 'Show an example', act: () => go('inside') }]}>
              {error}
            </ErrorMessage>
          )}
        </div>
      )}
    </main>
  );
}
