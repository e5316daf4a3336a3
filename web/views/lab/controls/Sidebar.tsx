import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { KINDS } from '../../../../sim/kinds/index.ts';
import { PRESETS } from '../../../../sim/scenarios/presets.ts';
import type { StationScene } from '../../../../sim/kinds/substation/station.ts';
import { withBadges } from '../../../../sim/run/badges.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import type { WorldView } from '../worlds/world-view.ts';
import { DevicePicker } from '../../../ui/controls/DevicePicker.tsx';
import { DialogButton } from '../../../ui/Dialog.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { useControl } from '../../../ui/use-control.tsx';
import { change, intervene } from './change.ts';
import { ScenarioDrawer, SchemeDrawer } from './Drawer.tsx';
import { OwnDeviceDialog } from './OwnDeviceDialog.tsx';
import { PricesDialog } from './PricesDialog.tsx';
import { ReplayedPart } from './ReplayedPart.tsx';
import { SchemeList } from './SchemeList.tsx';
import { offersStreams, StreamsDialog } from './StreamsDialog.tsx';
import { latestScenario } from './values.ts';

interface Props {
  lab: LabStore;
  run: Shown;
  view: WorldView;
  colors: string[];
  hidden: readonly string[];
  /** Absent when the sliders are shown next to the charts instead. */
  sliders: ReactNode;
}

function Presets({ lab, run }: Pick<Props, 'lab' | 'run'>) {
  const presetsOf = (kind: string) => PRESETS.filter(({ scenario }) => scenario.kind === kind);
  return (
    <section aria-labelledby="scenario">
      <h2 id="scenario">Scenario</h2>
      <Tabs
        label="Kind"
        className="tabs-grid"
        tabs={KINDS}
        current={run.scenario.kind}
        onChange={(kind) => lab.choosePreset(presetsOf(kind)[0]!.id)}
      >
        <select
          aria-label="Preset"
          value={run.preset ?? ''}
          onChange={({ target }) => lab.choosePreset(target.value)}
        >
          {run.preset === undefined && <option value="">{run.fileName ?? 'From a link'}</option>}
          {presetsOf(run.scenario.kind).map(({ id, name, summary }) => (
            <option key={id} value={id} title={summary}>
              {name}
            </option>
          ))}
        </select>
      </Tabs>
    </section>
  );
}

function Interventions({ lab, view }: Pick<Props, 'lab' | 'view'>) {
  const control = useControl('Interventions');
  const count = (latestScenario(lab).interventions as unknown[]).length;
  return (
    <section className="actions">
      {view.actions.map(({ label, intervention, unavailable }) => (
        <button
          key={label}
          disabled={unavailable !== undefined}
          title={unavailable}
          onClick={() => control.attempt(() => intervene(lab, intervention(count, lab.player)))}
        >
          {label}
        </button>
      ))}
      {control.error}
      {count > 0 && (
        <button className="link" onClick={() => control.attempt(() => change(lab, { interventions: [] }))}>
          Undo {count === 1 ? 'the intervention' : `${count} interventions`}
        </button>
      )}
    </section>
  );
}

/** Counts the prices by origin, as in "5 published, 6 estimated". */
function originCounts({ result }: Shown): string {
  const origins = result.lanes.flatMap(({ prices }) => prices.map(({ origin }) => origin));
  return [...new Set(origins)]
    .map((origin) => `${origins.filter((one) => one === origin).length} ${origin}`)
    .join(', ');
}

export function Sidebar({ lab, run, view, colors, hidden, sliders }: Props) {
  const [drawer, setDrawer] = useState<'scenario' | number>();
  const values = latestScenario(lab);
  const aside = useRef<HTMLElement>(null);
  /** Gives the focus back to the button that opened the drawer. */
  const close = () => {
    flushSync(() => setDrawer(undefined));
    const openers = aside.current!.querySelectorAll<HTMLElement>(drawer === 'scenario' ? '.more' : '.scheme');
    openers[drawer === 'scenario' ? 0 : drawer!]?.focus();
  };
  if (drawer === 'scenario') return <ScenarioDrawer {...{ lab, run }} onClose={close} />;
  if (drawer !== undefined && drawer < run.lanes.length)
    return <SchemeDrawer {...{ lab, run }} lane={drawer} onClose={close} />;

  const shows = (control: string) => !hidden.includes(control);
  const origins = originCounts(run);
  const part = run.scenario.kind === 'substation' && (run.scene as StationScene).part;
  return (
    <aside ref={aside} className="sidebar" aria-label="Controls">
      {shows('scenario') && <Presets {...{ lab, run }} />}
      {shows('scenario') && part && <ReplayedPart {...{ lab, part, values }} />}
      {shows('schemes') && <SchemeList {...{ lab, run, colors }} onEdit={setDrawer} />}
      {sliders}
      <section hidden={!shows('device')}>
        <DevicePicker
          label="Device"
          device={run.scenario.device}
          onChange={(device) => change(lab, { device })}
        />
        {origins && (
          <DialogButton
            className="link"
            dialog={(onClose) => <PricesDialog result={withBadges(run.result)} onClose={onClose} />}
          >
            Prices: {origins}
          </DialogButton>
        )}
        <DialogButton className="link" dialog={(onClose) => <OwnDeviceDialog {...{ lab, onClose }} />}>
          Use your own device
        </DialogButton>
      </section>
      {shows('actions') && <Interventions {...{ lab, view }} />}
      {shows('parameters') && offersStreams(run) && (
        <DialogButton dialog={(onClose) => <StreamsDialog {...{ lab, run, onClose }} />}>
          Streams and subscribers
        </DialogButton>
      )}
      <button className="quiet more" hidden={!shows('parameters')} onClick={() => setDrawer('scenario')}>
        All parameters ›
      </button>
      {hidden.length > 0 && (
        <button className="link" onClick={() => lab.showAllControls()}>
          Show the hidden controls
        </button>
      )}
    </aside>
  );
}
