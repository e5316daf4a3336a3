// The messages that float over the page. Only the most pressing one is shown, and dismissing it shows the next.
import { useStore } from 'zustand';
import { keepingError } from './platform/kept-files.ts';
import { editedPlugin, pluginFault } from './platform/plugins.ts';
import { showView } from './platform/router.ts';
import type { LabStore } from './state/store.ts';
import { ErrorMessage, type Remedy } from './ui/ErrorMessage.tsx';
import { refusalText } from './views/lab/controls/change.ts';

export function Notices({
  lab,
  inLab,
  onKeptFiles,
}: {
  lab: LabStore;
  inLab: boolean;
  onKeptFiles?: () => void;
}) {
  const { run, error, refusal, missing, replaced } = useStore(lab);
  const notKept = useStore(keepingError);
  const stopped = useStore(pluginFault);
  const dismiss = (act: () => void): Remedy => ({ label: 'Dismiss', act });
  const show = (text: string, ...remedies: Remedy[]) => (
    <ErrorMessage floating remedies={remedies}>
      {text}
    </ErrorMessage>
  );
  // A Lab that asks for the plug-in says this itself.
  if (stopped && !(inLab && missing?.plugins))
    return show(
      `${stopped.name} was stopped: ${stopped.fault}.`,
      { label: 'Edit it', act: () => editedPlugin.setState(stopped.name) },
      dismiss(() => pluginFault.setState(undefined, true)),
    );
  if (error)
    return show(
      error,
      dismiss(() => lab.dismissError()),
    );
  if (run && refusal)
    return show(
      refusalText(run.scenario, refusal),
      dismiss(() => lab.dismiss('refusal')),
    );
  if (missing && !inLab)
    return show(
      `The Lab’s run needs a ${missing.plugins ? 'plug-in' : 'file'} that this browser does not have.`,
      { label: 'Go to the Lab', act: () => showView('lab') },
      dismiss(() => lab.dismiss('missing')),
    );
  if (notKept && onKeptFiles)
    return show(
      notKept,
      { label: 'Kept files', act: onKeptFiles },
      dismiss(() => keepingError.setState(undefined)),
    );
  if (!replaced || !inLab) return null;
  return (
    <div className="floating">
      <p role="status">{replaced.reason}</p>
      <button onClick={() => lab.undoReplacement()}>Undo</button>
      <button onClick={() => lab.dismiss('replaced')}>Dismiss</button>
    </div>
  );
}
