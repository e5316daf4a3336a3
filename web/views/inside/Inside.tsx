// What was computed for one message, step by step. Its state is its address, and its values come from a worker.
import { useState } from 'react';
import { laneColors } from '../../ui/colors.ts';
import type { LabStore } from '../../state/store.ts';
import { go } from '../../platform/router.ts';
import { insideAddress, type InsideAddress } from '../../platform/links/inside-address.ts';
import { Anatomy } from './Anatomy.tsx';
import { Bytes } from './Bytes.tsx';
import { Figure } from './drawing.tsx';
import './drawing.css';
import { Edits } from './Edits.tsx';
import './inside.css';
import './bytes.css';
import './controls.css';
import './fitting.css';
import { FormFigure } from './form/FormFigure.tsx';
import { FORM_STEP } from '../../../sim/features/inside/steps/form.ts';
import { proofParts } from './lomos/proof-parts.ts';
import { Narration } from './Narration.tsx';
import { partsOf } from './parts.ts';
import { Scene } from './Scene.tsx';
import { Stepper } from './Stepper.tsx';
import { Topics } from './Topics.tsx';
import { tourOf } from '../../../sim/features/inside/steps/tour.ts';
import { useLook, type LoadedLook } from './use-look.ts';

function Walk({ seen, address }: { seen: LoadedLook; address: InsideAddress }) {
  const { look, changes } = seen;
  const steps = tourOf(look);
  const [cursor, onMove] = useState(0);
  // Only some messages have a step for their form. It counts as 0, so that a number means the same step for all.
  const firstNumber = look.form ? 0 : 1;
  const at = Math.max(
    0,
    steps.findIndex(({ id }, i) => id === address.step || String(firstNumber + i) === address.step),
  );
  const step = steps[at]!;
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
      <Stepper {...{ steps, at }} />
      <Edits {...{ look, address }} />
      <Bytes parts={proof ? proofParts(parts, proof) : parts} flips={changes.flips} {...{ cursor, onMove }} />
    </div>
  );
}

export const addressSchema = insideAddress;

export default function Inside({ lab, address }: { lab: LabStore; address: InsideAddress }) {
  const { topic } = address.subject;
  const { seen, error, busy } = useLook(lab, address);
  return (
    <main className="inside" aria-busy={busy}>
      <Topics {...{ lab, topic, seen }} />
      {seen ? (
        <Walk key={topic} {...{ seen, address }} />
      ) : (
        <div className="card inside-notice">
          <h1>{error ? 'This address cannot be shown' : 'Signing and verifying…'}</h1>
          {error && <p role="alert">{error}</p>}
          {error && <button onClick={() => go('inside')}>Show an example</button>}
        </div>
      )}
    </main>
  );
}
