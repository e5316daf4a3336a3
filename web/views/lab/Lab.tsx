import { useLayoutEffect, useMemo, useState } from 'react';
import { chartsAfterRace, chartsOf } from '../../../sim/features/lab/charts/index.ts';
import { deadlineOf, raceChart } from '../../../sim/features/lab/charts/race.ts';
import type { Scene } from '../../../sim/kinds/scene.ts';
import { ATTACK_KINDS } from '../../../sim/run/adversary/params.ts';
import { withBadges } from '../../../sim/run/badges.ts';
import type { TracedMessage } from '../../../sim/run/trace-events.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { change } from './controls/change.ts';
import { Parameters } from './controls/Parameters.tsx';
import { Sidebar } from './controls/Sidebar.tsx';
import { latestScenario, slidersOf } from './controls/values.ts';
import { useKey } from '../../ui/keys.ts';
import { narrow, useMagnification, useMode, useOneScreen } from '../../ui/modes.ts';
import { EMBEDDED } from '../../platform/embedding.ts';
import { setParams, usePlace } from '../../platform/router.ts';
import { ChartRow } from './ChartRow.tsx';
import { laneColors } from '../../ui/colors.ts';
import { DeviceStrip, hasOneDevice } from './DeviceStrip.tsx';
import { FilesRead } from './FilesRead.tsx';
import { MessageDialog } from './MessageDialog.tsx';
import { MessageList } from './MessageList.tsx';
import { withPlayhead } from './Playhead.tsx';
import type { LabState, LabStore, Shown } from '../../state/store.ts';
import { TransportBar } from './TransportBar.tsx';
import { Verdict } from './Verdict.tsx';
import { WorldCard } from './WorldCard.tsx';
import { viewOf } from './worlds/index.ts';

type Opened = 'messages' | TracedMessage;

interface Props extends LabState {
  lab: LabStore;
  run: Shown;
  dark: boolean;
}

export function Lab({ lab, run, real, lane, hidden, reading, dark }: Props) {
  // These dialogs describe the run that they were opened on, so they close when it is replaced.
  const [dialog, setDialog] = useState<{ what?: Opened; scene: unknown }>();
  const open = dialog?.scene === run.scene ? dialog?.what : undefined;
  const setOpen = (what?: Opened) => setDialog({ what, scene: run.scene });
  const present = useOneScreen();
  const column = useMode(narrow);
  const [controls, setControls] = useState(false);
  const magnification = useMagnification();
  const scale = controls || column ? 1 : magnification;
  const view = viewOf(run);
  const scene = run.scene as Scene;
  const { raceTitle, sets } = chartsOf(scene);
  // Present mode shows one chart at a time, the race first, and the sidebar only on request.
  const { params } = usePlace();
  const others = chartsAfterRace(sets);
  const chart = Math.max(0, others.findIndex((_, i) => String(i + 2) === params.chart) + 1);
  const other = others[chart - 1];
  const nextChart = () => setParams({ chart: chart < others.length ? chart + 2 : undefined });
  useKey('c', 'Show the next chart', nextChart, present);
  const { player } = lab;
  const { steadySlowdown } = view;
  useLayoutEffect(() => player.control({ steadySlowdown }), [player, steadySlowdown]);
  const result = useMemo(() => withBadges(run.result), [run.result]);
  const colors = laneColors(run.lanes);
  const color = colors[lane]!;
  const onClose = () => setOpen(undefined);
  const { streams, scenario } = run;
  const deadline = useMemo(() => deadlineOf(streams.length > 0 ? streams : [scenario]), [streams, scenario]);
  const chartProps = { result, deadline, frameBytes: scene.frameBytes };
  const attackChart = sets.find(({ showsAttacks }) => showsAttacks)?.charts[0];
  const interventions = scenario.interventions as { kind: string }[];
  const attacks = attackChart
    ? interventions.filter(({ kind }) => ATTACK_KINDS.some((one) => one === kind)).length
    : 0;
  const sliders = (
    <Parameters
      key={run.preset}
      parameters={slidersOf(run).filter(({ key }) => !hidden.includes(key))}
      values={latestScenario(lab)}
      onChange={(keys) => change(lab, keys)}
    />
  );
  const sidebar = (
    <Sidebar {...{ lab, run, view, colors, hidden }} sliders={!present && !column && sliders} />
  );
  return (
    <>
      {!present && sidebar}
      <main className="lab" aria-busy={lab.changing}>
        {!present && <FilesRead understood={run.understood} />}
        <Verdict {...{ run, colors }}>
          {!present && !hidden.includes('device') && hasOneDevice(run) && (
            <DeviceStrip key={run.preset} {...{ lab, run, colors }} />
          )}
        </Verdict>
        {present && !EMBEDDED && (
          <div className="stage-tools">
            <button aria-pressed={controls} onClick={() => setControls(!controls)}>
              Controls
            </button>
            <button onClick={nextChart}>
              Chart {chart + 1} of {others.length + 1} ›
            </button>
          </div>
        )}
        <div className="cards">
          {present && controls && sidebar}
          <WorldCard
            {...{ lab, run, view, lane, color, dark, scale }}
            onOpen={setOpen}
            onList={() => setOpen('messages')}
          />
          <ChartCard
            {...(present && other
              ? withPlayhead(other(chartProps), player)
              : raceChart(raceTitle, chartProps))}
          />
          {column && <div className="card sliders">{sliders}</div>}
          {!present && (
            <ChartRow
              key={[run.preset, chart, attacks].join()}
              {...{ sets, player }}
              lead={other ?? (attacks > 0 ? attackChart : undefined)}
              {...chartProps}
            />
          )}
        </div>
        <TransportBar {...{ player, run, real }}>{present && !column && sliders}</TransportBar>
      </main>
      {reading && (
        <label className="floating">
          Reading {reading.name} <progress value={reading.share} />
        </label>
      )}
      {open === 'messages' && <MessageList {...{ lab, run, lane, onClose }} onOpen={setOpen} />}
      {typeof open === 'object' && <MessageDialog about={open} {...{ lab, run, lane, onClose }} />}
    </>
  );
}
