import { useStore } from 'zustand';
import { number } from '../sim/base/wording.ts';
import { saveFile } from './platform/download.ts';
import { keptFiles, removeKeptFiles } from './platform/kept-files.ts';
import { Dialog } from './ui/Dialog.tsx';
import { Table } from './ui/Table.tsx';

const sizeText = (bytes: number) => (bytes < 1e6 ? `${number(bytes / 1e3)} kB` : `${number(bytes / 1e6)} MB`);

export function KeptFilesDialog({ onClose }: { onClose: () => void }) {
  const files = useStore(keptFiles);
  const rows = files.map(({ id, name, content, keptAt }) => [
    <button
      key="save"
      className="link"
      title="Save a copy"
      onClick={() => saveFile(new File([content], name))}
    >
      {name}
    </button>,
    sizeText(content.size),
    new Date(keptAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' }),
    <button key="remove" aria-label={`Remove ${name}`} onClick={() => void removeKeptFiles([id])}>
      Remove
    </button>,
  ]);
  const removeAll = (
    <button onClick={() => void removeKeptFiles(files.map(({ id }) => id))}>Remove all</button>
  );
  return (
    <Dialog title="Kept files" onClose={onClose} actions={files.length > 1 && removeAll}>
      <p>
        This browser keeps a copy of each file that you open, so that a reload or Back gives the same run.
        Nothing is uploaded. If you remove a copy, the run keeps its settings and asks for the file when it is
        next opened.
      </p>
      {rows.length > 0 ? (
        <Table columns={['file', 'size', 'opened', '']} words={[0, 2]} rows={rows} />
      ) : (
        <p>No file is kept.</p>
      )}
    </Dialog>
  );
}
