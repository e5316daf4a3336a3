// The buttons that turn this machine's measurements into device profiles for the Lab.
import { useEffect, useState } from 'react';
import type { OwnProfile } from '../../../sim/auth/devices/profile.ts';
import { presetById } from '../../../sim/scenarios/presets.ts';
import { calibratedProfile } from '../../../sim/features/bench/calibration.ts';
import { gpuProfile } from '../../../sim/features/bench/haa/machine-profile.ts';
import type { LabStore } from '../../state/store.ts';
import { gpuName } from '../../ui/tokens/back-end.tsx';
import { showView } from '../../platform/router.ts';
import { HOST } from '../../platform/host.ts';
import { forgetProfile, saveProfiles } from '../../platform/saved-profiles.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { ProfilesSaved, saveJson } from './saving.tsx';
import type { BenchState } from './store.ts';
import { runSuite, stopSuite, useSuites, DISMISS_ERROR } from './suite-results.ts';

/** Under this name "Use this machine" once saved a profile that measured only RA. Pressing it again replaces that. */
const FORMER_CPU_NAME = 'This machine’s CPU';

interface Measured {
  kind: string;
  profile: OwnProfile;
}

/** Calibrates the CPU as the suite "schemes" does. Undefined if that failed or was stopped. */
async function measureProfiles({ curves, adapter, notice }: BenchState): Promise<Measured[] | undefined> {
  const result = await runSuite('schemes', true);
  if (!result) return undefined;
  const cpu = { kind: 'CPU', profile: calibratedProfile(result) };
  if (!adapter || notice !== undefined) return [cpu];
  const profile = gpuProfile(cpu.profile, HOST.browser, { ...adapter, curves: curves.gpu });
  return [cpu, { kind: gpuName(adapter), profile }];
}

export function ProfileActions({ lab, state }: { lab: LabStore; state: BenchState }) {
  const { running, error } = useSuites();
  const [latest, setLatest] = useState<{
    of: BenchState['curves'];
    measured: Measured[];
    lasting: boolean;
  }>();
  // Any other view would compete for the processor.
  useEffect(() => stopSuite, []);
  const saved = latest?.of === state.curves ? latest : undefined;
  const ready = state.phase === 'measured' && !running;

  async function saveMachine() {
    const measured = await measureProfiles(state);
    if (!measured) return;
    const lasting = saveProfiles(measured.map(({ profile }) => profile));
    if (lasting) forgetProfile(FORMER_CPU_NAME);
    setLatest({ of: state.curves, measured, lasting });
  }

  /** Runs the convoy preset's first lane once for each profile, as the device of the convoy's leader. */
  async function runConvoy() {
    const measured = saved?.measured ?? (await measureProfiles(state));
    if (!measured) return;
    const [lane] = presetById('convoy').scenario.schemes as object[];
    const schemes = measured.map(({ kind, profile }) => ({
      ...lane,
      label: kind.replace(/^./, (first) => first.toUpperCase()),
      devices: { leader: profile },
    }));
    lab.choosePreset('convoy', { schemes });
    showView('lab');
  }

  return (
    <section className="actions" aria-labelledby="in-the-lab">
      <h2 id="in-the-lab">In the Lab</h2>
      <button disabled={!ready} onClick={() => void saveMachine()}>
        Use this machine
      </button>
      {running && (
        <p className="hint" role="status">
          Calibrating every scheme, which stops the factory for up to a minute. Keep this tab in front.
        </p>
      )}
      {error && <ErrorMessage remedies={[DISMISS_ERROR]}>{error}</ErrorMessage>}
      {saved && !running && (
        <ProfilesSaved lasting={saved.lasting}>
          {saved.measured.map(({ kind, profile }) => (
            <button
              key={kind}
              className="link"
              onClick={() => saveJson(`this-${kind.toLowerCase().replace(' ', '-')}.json`, profile)}
            >
              Download the {kind} profile
            </button>
          ))}
        </ProfilesSaved>
      )}
      <button disabled={!ready} onClick={() => void runConvoy()}>
        {state.notice === undefined ? 'Run convoy: CPU against GPU' : 'Run convoy on this CPU'}
      </button>
    </section>
  );
}
