// The dialog in which the user writes, saves and removes plug-ins.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { plural } from '../../../sim/base/wording.ts';
import { PASSING_PROVES_NOTHING } from '../../../sim/features/conformance/caveat.ts';
import { download } from '../../platform/download.ts';
import {
  editedPlugin,
  freeName,
  keepPlugin,
  keptPlugins,
  removePlugin,
  type KeptPlugin,
} from '../../platform/plugins.ts';
import { keepingError } from '../../platform/kept-files.ts';
import type { LabStore } from '../../state/store.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { CodeEditor, type CodeEditorHandle } from './CodeEditor.tsx';
import { outcomes, save, type Outcome } from './saving.ts';
import starter from './starter.mjs.txt?raw';
import './editor.css';

/** Says which text the lanes run, so that nobody takes a result for that of an edit which has not passed. */
function statusOf(text: string, plugin?: KeptPlugin, outcome?: Outcome): string {
  if (outcome && !outcome.faults) return `Running the conformance suite… ${outcome.progress ?? ''}`;
  const { saved, stopped } = plugin ?? {};
  const isChecked = outcome?.text === text;
  const failed = isChecked && outcome.faults!.length > 0;
  if (saved && stopped === undefined) {
    const { name } = saved.scheme;
    if (failed || saved.source !== text)
      return `${failed ? 'This text did not pass.' : 'You have changed the text.'} ${name} still runs as you last saved it.`;
    const passed = isChecked ? `All ${plural(outcome.checks!, 'check')} passed` : 'It passed every check';
    return `${name} is a scheme in the Lab, Explore and Bench. ${passed}. ${PASSING_PROVES_NOTHING}`;
  }
  if (failed) return 'This text did not pass, so it has no lane.';
  if (stopped !== undefined) return `It was stopped: ${stopped}. Save starts it again.`;
  return 'Save runs the conformance suite, and adds the scheme to the Lab, Explore and Bench.';
}

export function EditorDialog({ lab, name }: { lab: LabStore; name: string }) {
  const all = useStore(keptPlugins);
  const plugin = all.find((one) => one.name === name);
  const outcome = useStore(outcomes, (byName) => plugin && byName.get(name));
  // The page's own messages lie behind the dialog.
  const labError = useStore(lab, ({ error }) => error);
  const error = useStore(keepingError) ?? labError;
  const [removing, setRemoving] = useState<string>();
  const editor = useRef<CodeEditorHandle>(null);
  const text = plugin?.text ?? starter;
  const checking = outcome !== undefined && !outcome.faults;
  const onSave = () => !checking && void save(name, text);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onSave();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
  function remove(): void {
    removePlugin(name);
    setRemoving(undefined);
    editedPlugin.setState(keptPlugins.getState()[0]?.name, true);
  }
  const names = [...all.map((one) => one.name), ...(plugin ? [] : [name])];
  const saveButton = (
    <button className="primary" aria-disabled={checking} onClick={onSave}>
      Save
    </button>
  );
  return (
    <Dialog
      title="Write a scheme"
      actions={saveButton}
      onClose={() => editedPlugin.setState(undefined, true)}
    >
      <div className="scheme-editor">
        <Tabs
          label="Your plug-ins"
          tabs={names.map((id) => ({ id, name: id }))}
          current={name}
          onChange={(id) => editedPlugin.setState(id)}
        >
          {plugin && <button onClick={() => editedPlugin.setState(freeName())}>+ New</button>}
          <button className="download" onClick={() => download(name, 'text/javascript', text)}>
            Download
          </button>
          <button disabled={!plugin} onClick={() => setRemoving(name)}>
            Remove
          </button>
        </Tabs>
        {removing === name && (
          <ErrorMessage
            remedies={[
              { label: 'Remove it', act: remove },
              { label: 'Keep it', act: () => setRemoving(undefined) },
            ]}
          >
            Removing {name} deletes its text from this browser.
          </ErrorMessage>
        )}
        <CodeEditor
          key={name}
          ref={editor}
          label={`The text of ${name}`}
          text={text}
          faults={outcome?.faults}
          onChange={(changed) => keepPlugin(name, { text: changed, edited: true })}
        />
        <p role="status">{statusOf(text, plugin, outcome)}</p>
        {error && <ErrorMessage>{error}</ErrorMessage>}
        {!!outcome?.faults?.length && (
          <ul aria-label="Faults" tabIndex={0}>
            {outcome.faults.map(({ line, check, message }) => (
              <li key={message}>
                {line !== undefined && (
                  <button className="link" onClick={() => editor.current!.showLine(line)}>
                    Line {line}
                  </button>
                )}
                <span>
                  <span className="bad">{message}</span> {check && <small>The check was that {check}.</small>}
                </span>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
