import { useState } from 'react';
import type { About } from '../../sim/scenarios/marks.ts';
import { RaceChart } from '../charts/RaceChart.tsx';
import { Sidebar } from '../controls/Sidebar.tsx';
import { ChartRow } from './ChartRow.tsx';
import { laneColors } from './colors.ts';
import { MessageDialog } from './MessageDialog.tsx';
import { MessageList } from './MessageList.tsx';
import { PricesDialog } from './PricesDialog.tsx';
import type { LabState, LabStore, Shown } from './store.ts';
import { TransportBar } from './TransportBar.tsx';
import { Verdict } from './Verdict.tsx';
import { WorldCard } from './WorldCard.tsx';
import { viewOf } from './worlds/index.ts';

interface Props extends LabState {
  lab: LabStore;
  run: Shown;
  dark: boolean;
}

export function Lab({ lab, run, wanted, real, lane, hidden, reading, dark }: Props) {
  // A dialog belongs to the run that it was opened on, and goes when that run does.
  const [dialog, setDialog] = useState<{ what?: 'prices' | 'messages' | About; scene: unknown }>();
  const open = dialog?.scene === run.scene ? dialog?.what : undefined;
  const setOpen = (what?: 'prices' | 'messages' | About) => setDialog({ what, scene: run.scene });
  const view = viewOf(run);
  const { player } = lab;
  const { result } = run;
  const colors = laneColors(run.lanes);
  const color = colors[lane]!;
  const onClose = () => setOpen(undefined);
  return (
    <>
      <Sidebar {...{ lab, run, wanted, view, colors, hidden }} onShowPrices={() => setOpen('prices')} />
      <main className="lab">
        <Verdict {...{ run, colors }} />
        <div className="cards">
          <WorldCard
            {...{ lab, run, view, lane, color, dark }}
            onOpen={setOpen}
            onList={() => setOpen('messages')}
          />
          <RaceChart title={view.raceTitle} {...{ result, colors }} />
          <ChartRow
            key={run.preset}
            sets={view.chartSets}
            frameBytes={view.frameBytes}
            {...{ result, colors, player }}
          />
        </div>
        <TransportBar {...{ player, run, real }} />
      </main>
      {reading && (
        <label className="reading">
          Reading {reading.name} <progress value={reading.share} />
        </label>
      )}
      {open === 'prices' && <PricesDialog {...{ result, onClose }} />}
      {open === 'messages' && <MessageList {...{ player, run, onClose }} onOpen={setOpen} />}
      {typeof open === 'object' && <MessageDialog about={open} {...{ lab, run, lane, color, onClose }} />}
    </>
  );
}
