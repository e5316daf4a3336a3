import { hasEffect, withChoicesFor, type Parameter } from '../../../../sim/base/parameter.ts';
import type { ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import { ParameterControl } from '../../../ui/controls/ParameterControl.tsx';

interface Props {
  parameters: Parameter[];
  values: ScenarioInput;
  onChange: (keys: ScenarioInput) => unknown;
  explained?: boolean;
}

export const Parameters = ({ parameters, values, onChange, explained }: Props) =>
  parameters
    .filter((parameter) => hasEffect(parameter, values))
    .map((parameter) => (
      <ParameterControl
        key={parameter.key}
        parameter={withChoicesFor(parameter, values)}
        value={values[parameter.key]}
        onChange={(value) => onChange({ [parameter.key]: value })}
        explained={explained}
      />
    ));
