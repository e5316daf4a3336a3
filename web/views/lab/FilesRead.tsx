// Names the run's files in one line. A dialog lists what was taken from them, assumed and left out.
import { NOTE_HEADINGS } from '../../../sim/formats/file-notes.ts';
import type { Understood } from '../../../sim/scenarios/understood.ts';
import { Dialog, DialogButton } from '../../ui/Dialog.tsx';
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
  if (files.length === 0) return null;
  const names =
    files.length > MOST_NAMES_SHOWN ? `${files.length} files` : files.map(({ name }) => name).join(' and ');
  const dialog = (onClose: () => void) => (
    <Dialog title="What was understood" onClose={onClose}>
      {files.map((file) => (
        <section className="file-notes" key={file.name}>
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
        <section className="file-notes">
          <h3>{NOTE_HEADINGS.forRun}</h3>
          <Sentences sentences={forRun} />
        </section>
      )}
    </Dialog>
  );
  return (
    <div className="files-read">
      <span>
        <b>{names}</b> {files.length === 1 && files[0]!.taken[0]}
      </span>
      <DialogButton className="link" dialog={dialog}>
        What was taken, assumed and left out
      </DialogButton>
    </div>
  );
}
