// The controls that make a study. Each change goes into the address, and the address starts the sweep.
import { schemeById } from '../../../sim/auth/registry.ts';
import type { Scenario } from '../../../sim/run/common-params.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import { kindOf } from '../../../sim/kinds/index.ts';
import { axesFor, lanesIn, variablesOf } from '../../../sim/features/explore/variables.ts';
import type { Axis } from '../../../sim/features/sweep/axis.ts';
import { DevicePicker } from '../../ui/controls/DevicePicker.tsx';
import { LaneList } from '../../ui/controls/LaneList.tsx';
import { laneColors } from '../../ui/colors.ts';
import type { LabStore } from '../../state/store.ts';
import { go, setParams, type AddressParams } from '../../platform/router.ts';
import { NumberField } from '../../ui/fields.tsx';
import { packStudy, type NamedStudy } from './address.ts';
import { AxisEditor } from './AxisEditor.tsx';
import { ScenarioPicker } from './ScenarioPicker.tsx';
import { checkedStudy } from './sweeps.ts';
import { studyFiles } from './use-study-files.ts';

interface Props {
  lab: LabStore;
  requested: NamedStudy;
  /** The axes as they were last resolved. */
  resolved: Axis[];
  /** The address's metric and chart, which stay when the study changes. */
  view: AddressParams;
}

export function StudyForm({ lab, requested, resolved, view }: Props) {
  const { scenario, axes, seeds } = requested;
  const variables = variablesOf(scenario);
  const device = scenario.device ?? kindOf(scenario).schema.pick({ device: true }).parse({}).device;
  const lanes = lanesIn(scenario);
  const colors = laneColors(lanes.map(({ id }) => ({ scheme: id })));
  /**
   * The address changes at once, so that a second change builds on the first. If the study is then refused, the address
   * goes back, and the rejection shows the reason beside the control that made the change.
   */
  async function ask(changes: Partial<NamedStudy>): Promise<void> {
    const next = { ...requested, ...changes };
    const before = location.hash;
    // A ready-made study stays that study with any number of seeds.
    if (changes.seeds) setParams({ seeds: changes.seeds }, 'push');
    else go('explore', 'custom', { ...view, study: packStudy(next) });
    const tried = location.hash;
    try {
      const files = await studyFiles(next.files ?? [], lab.getState().files);
      await checkedStudy({ scenario: next.scenario, axes: next.axes, seeds: next.seeds }, files);
    } catch (error) {
      if (location.hash === tried && tried !== before) {
        history.back();
        // Until the address is back, the view shows the same reason above its charts.
        await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
      }
      throw error;
    }
  }
  function change(keys: ScenarioInput) {
    const changed = { ...scenario, ...keys };
    return ask({ scenario: changed, axes: keys.schemes ? axesFor(changed, axes) : axes });
  }
  return (
    <>
      <ScenarioPicker
        lab={lab}
        subject={requested}
        onChange={(subject, featured) =>
          ask({
            ...subject,
            axes: axesFor(subject.scenario, subject.scenario.kind === scenario.kind ? axes : [], featured),
          })
        }
      />
      {['Vary', 'And vary'].map((label, i) => (
        <AxisEditor
          key={label}
          label={label}
          axis={axes[i]}
          count={resolved.find(({ key }) => key === axes[i]?.key)?.values.length}
          variables={variables.filter(({ axis }) => axis.key !== axes[1 - i]?.key)}
          optional={i > 0}
          onChange={(axis) => ask({ axes: axes.toSpliced(i, 1, ...(axis ? [axis] : [])) })}
        />
      ))}
      <div className="explore-seeds">
        <NumberField label="Seeds" value={seeds} whole min={1} onChange={(count) => ask({ seeds: count })} />
      </div>
      <LaneList
        lanes={lanes.map(({ id, label = schemeById(id).name }, i) => ({
          label,
          row: (
            <span className="scheme explore-lane">
              <i style={{ background: colors[i] }} />
              <span>{label}</span>
            </span>
          ),
        }))}
        onRemove={(lane) => change({ schemes: lanes.toSpliced(lane, 1) })}
        onAdd={(id) => change({ schemes: [...lanes, { id }] })}
      />
      {!axes.some(({ key }) => key === 'device') && (
        <DevicePicker
          label="Device"
          device={device as Scenario['device']}
          onChange={(one) => change({ device: one })}
        />
      )}
    </>
  );
}
