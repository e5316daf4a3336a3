// Takes the Lab's place while its run needs files that this browser does not have.
import { listed } from '../../../sim/base/wording.ts';
import type { MissingFiles } from '../../state/run-files.ts';
import type { LabStore } from '../../state/store.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { FileButton } from '../../ui/FileButton.tsx';

export function FilesNeeded({
  lab,
  missing: { needed, differing },
}: {
  lab: LabStore;
  missing: MissingFiles;
}) {
  const them = needed.length > 1 ? 'the files' : 'the file';
  return (
    <main className="card files-needed">
      <h1>This run needs {listed(needed.map(({ name }) => name))}</h1>
      <p>
        The address holds the run’s settings, but this browser does not have {them}. Drop {them} on this page,
        and the run opens as it was.
      </p>
      {differing.length > 0 && (
        <ErrorMessage remedies={[{ label: 'Use it anyway', act: () => lab.acceptDifferingFiles() }]}>
          The content of {listed(differing.map(({ name }) => name))} differs from what the run was made with.
        </ErrorMessage>
      )}
      <div>
        <FileButton label={`Choose ${them}…`} onFiles={(files) => void lab.openFiles(files)} />
        <button onClick={() => lab.dismiss('missing')}>Leave this run</button>
      </div>
    </main>
  );
}
