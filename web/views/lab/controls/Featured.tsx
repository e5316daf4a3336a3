import type { LabState, LabStore, Shown } from '../../../state/store.ts';
import { ParameterControl } from '../../../ui/controls/ParameterControl.tsx';
import { shownValues, slidersOf } from './sliders.ts';

type Props = Pick<LabState, 'wanted' | 'hidden'> & { lab: LabStore; run: Shown };

export function Featured({ lab, run, wanted, hidden }: Props) {
  const values = shownValues(run, wanted);
  return slidersOf(run)
    .filter(({ key }) => !hidden.includes(key))
    .map((parameter) => (
      <ParameterControl
        key={parameter.key}
        parameter={parameter}
        value={values[parameter.key]}
        onChange={(value) => lab.change({ [parameter.key]: value })}
      />
    ));
}
