// Takes what was measured to the Lab.
import { useState } from 'react';
import type { OwnProfile } from '../../sim/auth/devices/profile.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { machineProfile } from '../../sim/study/haa/machine-profile.ts';
import type { LabStore } from '../lab/store.ts';
import { gpuName } from '../tokens/wording.ts';
import { showView } from '../views.ts';
import { HOST } from './host.ts';
import { saveProfiles } from './saved-profiles.ts';
import { ProfilesSaved, saveJson } from './saving.tsx';
import type { BenchState } from './store.ts';

interface Measured {
  kind: string;
  profile: OwnProfile;
}

function profilesOf({ phase, curves, adapter, notice }: BenchState): Measured[] {
  if (phase !== 'measured') return [];
  const cpu = { kind: 'CPU', profile: machineProfile(HOST.browser, curves.wasm) };
  if (!adapter || notice !== undefined) return [cpu];
  const profile = machineProfile(HOST.browser, curves.wasm, { ...adapter, curves: curves.gpu });
  return [cpu, { kind: gpuName(adapter), profile }];
}

/** The preset's first lane, once for each profile, which only its leader has. */
function runConvoy(lab: LabStore, measured: Measured[]): void {
  const [lane] = presetById('convoy').scenario.schemes as object[];
  const schemes = measured.map(({ kind, profile }) => ({
    ...lane,
    label: kind.replace(/^./, (first) => first.toUpperCase()),
    devices: { leader: profile },
  }));
  lab.choosePreset('convoy', { schemes });
  showView('lab');
}

export function ProfileActions({ lab, state }: { lab: LabStore; state: BenchState }) {
  const [saved, setSaved] = useState<{ of: BenchState['curves']; lasting: boolean }>();
  const ready = state.phase === 'measured';
  const use = () =>
    setSaved({ of: state.curves, lasting: saveProfiles(profilesOf(state).map(({ profile }) => profile)) });
  return (
    <section className="actions" aria-labelledby="in-the-lab">
      <h2 id="in-the-lab">In the Lab</h2>
      <button disabled={!ready} onClick={use}>
        Use this machine
      </button>
      {saved?.of === state.curves && (
        <ProfilesSaved lasting={saved.lasting}>
          {profilesOf(state).map(({ kind, profile }) => (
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
      <button disabled={!ready} onClick={() => runConvoy(lab, profilesOf(state))}>
        {state.notice === undefined ? 'Run convoy: CPU against GPU' : 'Run convoy on this CPU'}
      </button>
    </section>
  );
}
