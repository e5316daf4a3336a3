// Computes a lesson's runs. The page does so in a worker.
import { loadCore } from '../../../wasm/index.ts';
import type { Scene } from '../../kinds/scene.ts';
import { openNamed } from '../../run/attachments.ts';
import { Run } from '../../run/run.ts';
import { prepare } from '../../scenarios/prepare.ts';
import { attack } from '../attacks/index.ts';
import { openSubject } from '../inside/look.ts';
import { tourOf } from '../inside/steps/tour.ts';
import { chartsAfterRace, chartsOf } from '../lab/charts/index.ts';
import { evidenceIn, type Evidence, type LessonRun } from './runs.ts';

export async function evidenceOf(run: LessonRun): Promise<Evidence> {
  switch (run.view) {
    case 'lab': {
      const scenario = { ...run.scenario, crypto: 'modelled' };
      const { setup } = await prepare({ scenario }, {}, (name) => openNamed([], name));
      const others = chartsAfterRace(chartsOf(setup.plan.scene as Scene).sets);
      return { ...evidenceIn(new Run(setup).finish().result()), charts: 1 + others.length };
    }
    case 'inside': {
      const look = (await openSubject(await loadCore(), run.subject))(run.changes);
      const figures = { verdict: look.verdict, authBytes: look.sent.authenticator.length };
      return { figures, lanes: [], steps: tourOf(look).map(({ id }) => id) };
    }
    case 'attacks': {
      const { trials } = await attack(run.attack, { seed: run.seed, schemes: [run.scheme] });
      const { forged, check, missedDeadlines, steps } = trials.find((one) => one.defended === run.defended)!;
      return {
        figures: { forged, check, ...(missedDeadlines && { missedDeadlines }) },
        lanes: [],
        steps: steps.map((_, i) => (i === steps.length - 1 ? 'last' : String(i + 1))),
      };
    }
  }
}
