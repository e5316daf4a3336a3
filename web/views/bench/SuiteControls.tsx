import { Fragment, useEffect, useState } from 'react';
import type { OwnProfile } from '../../../sim/auth/devices/profile.ts';
import { calibratedProfile } from '../../../sim/features/bench/calibration.ts';
import { benchCsv } from '../../../sim/features/bench/csv.ts';
import { environmentRows } from '../../../sim/features/bench/result.ts';
import type { LabStore } from '../../state/store.ts';
import { download } from '../../platform/download.ts';
import { FileButton } from '../../ui/FileButton.tsx';
import { showView } from '../../platform/router.ts';
import { saveProfiles } from '../../platform/saved-profiles.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { ProfilesSaved, saveJson } from './saving.tsx';
import { openResult, runSuite, stopSuite, suites, useSuites } from './suite-results.ts';
import type { Tab } from './suite-tabs.ts';

function Calibration({ lab, quick }: { lab: LabStore; quick: boolean }) {
  const { running } = useSuites();
  const [made, setMade] = useState<{ profile: OwnProfile; lasting: boolean }>();
  async function calibrate() {
    const result = await runSuite('schemes', quick);
    if (!result) return;
    const profile = calibratedProfile(result);
    setMade({ profile, lasting: saveProfiles([profile]) });
  }
  function showInLab(device: OwnProfile) {
    void lab.change({ device });
    showView('lab');
  }
  return (
    <section aria-labelledby="calibration">
      <h2 id="calibration">Device profile</h2>
      <button disabled={running !== undefined} onClick={() => void calibrate()}>
        Calibrate this machine
      </button>
      {made && !running && (
        <ProfilesSaved lasting={made.lasting}>
          <button className="link" onClick={() => saveJson('this-machine.json', made.profile)}>
            Download the profile
          </button>
          <button className="link" onClick={() => showInLab(made.profile)}>
            Use it in the Lab
          </button>
        </ProfilesSaved>
      )}
    </section>
  );
}

export function SuiteControls({ lab, tab }: { lab: LabStore; tab: Tab }) {
  const { shown: all, quick, running } = useSuites();
  const shown = all[tab.id];
  // Any other view would compete for the processor.
  useEffect(() => stopSuite, []);
  return (
    <>
      <section aria-label="Run">
        <button onClick={() => (running ? stopSuite() : void runSuite(tab.id, quick))}>
          {running ? 'Stop' : 'Run this suite'}
        </button>
        <Checkbox
          label="Quick: fewer samples"
          checked={quick}
          onChange={(on) => suites.setState({ quick: on })}
        />
      </section>
      {tab.id === 'schemes' && <Calibration {...{ lab, quick }} />}
      <section aria-labelledby="bench-result">
        <h2 id="bench-result">Result</h2>
        <FileButton
          label="Open a saved result…"
          accept=".json"
          onFiles={(files) => files.forEach((file) => void openResult(file, tab.id))}
        />
        {shown && (
          <div className="tabs-grid">
            <button onClick={() => saveJson(`bench-${tab.id}.json`, shown.result)}>Save JSON</button>
            <button onClick={() => download(`bench-${tab.id}.csv`, 'text/csv', benchCsv(shown.result))}>
              Save CSV
            </button>
          </div>
        )}
      </section>
      {shown && (
        <section className="machine" aria-labelledby="measured-on">
          <h2 id="measured-on">Measured on</h2>
          <dl>
            {environmentRows(shown.result.environment).map(([name, value]) => (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
        </section>
      )}
    </>
  );
}
