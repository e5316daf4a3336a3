// One line on the run's files, which opens to all that was taken from them, assumed and left out.
import { useState } from 'react';
import { NOTE_HEADINGS } from '../../../sim/formats/file-notes.ts';
import type { Understood } from '../../../sim/scenarios/understood.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import './files-read.css';

const MOST_NAMES_SHOWN = 2;

function Sentences({ sentences }: { sentences: string[] }) {
  return (
    <ul>
      {sentences.map((sentence, i) => (
        <li key={i}>{sentence}</li>
      ))}
    </ul>
  );
}

export function FilesRead({ understood: { files, forRun } }: { understood: Understood }) {
  const [open, setOpen] = useState(false);
  if (files.length === 0) return null;
  const names =
    files.length > MOST_NAMES_SHOWN ? `${files.length} files` : files.map(({ name }) => name).join(' and ');
  return (
    <div className="files-read">
      <span>
        <b>{names}</b> {files.length === 1 && files[0]!.taken[0]}
      </span>
      <button className="link" onClick={() => setOpen(true)}>
        What was taken, assumed and left out
      </button>
      {open && (
        <Dialog title="What was understood" onClose={() => setOpen(false)}>
          {files.map((file) => (
            <section key={file.name}>
              <h3>{file.name}</h3>
              <dl>
                {(['taken', 'assumed', 'leftOut'] as const).map((about) => (
                  <div key={about} hidden={file[about].length === 0}>
                    <dt>{NOTE_HEADINGS[about]}</dt>
                    <dd>
                      <Sentences sentences={file[about]} />
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
          {forRun.length > 0 && (
            <section>
              <h3>{NOTE_HEADINGS.forRun}</h3>
              <Sentences sentences={forRun} />
            </section>
          )}
        </Dialog>
      )}
    </div>
  );
}
