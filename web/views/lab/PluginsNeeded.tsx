// Takes the Lab's place while its run needs plug-ins that this browser does not have, or has stopped.
import { useStore } from 'zustand';
import { listed } from '../../../sim/base/wording.ts';
import { editedPlugin, keptPlugins } from '../../platform/plugins.ts';
import type { LabStore } from '../../state/store.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { FileButton } from '../../ui/FileButton.tsx';

interface Props {
  lab: LabStore;
  ids: string[];
  onFiles: (files: File[]) => void;
}

export function PluginsNeeded({ lab, ids, onFiles }: Props) {
  const stopped = useStore(keptPlugins).filter(({ saved }) => saved && ids.includes(saved.scheme.id));
  const [noun, them] = ids.length > 1 ? ['plug-ins', 'them'] : ['plug-in', 'it'];
  return (
    <main className="card files-needed">
      <h1>
        This run needs the {noun} {listed(ids)}
      </h1>
      {stopped.length < ids.length && (
        <p>
          Links and saved runs never carry code, and this browser has no such scheme. Drop the {noun} on this
          page, and the run opens as it was.
        </p>
      )}
      {stopped.map(({ name, stopped: fault }) => (
        <ErrorMessage
          key={name}
          remedies={[{ label: `Edit ${name}`, act: () => editedPlugin.setState(name) }]}
        >
          {name} was stopped: {fault}.
        </ErrorMessage>
      ))}
      <div>
        <FileButton label={`Choose the ${noun}…`} accept=".mjs,.js" onFiles={onFiles} />
        <button onClick={() => lab.runWithoutPlugins()}>Run without {them}</button>
      </div>
    </main>
  );
}
