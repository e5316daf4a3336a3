import { commandFor } from '../../../sim/features/explore/command.ts';
import { csvParts, jsonParts } from '../../../sim/features/explore/files.ts';
import type { Figure } from '../../../sim/charts/figure.ts';
import { summaryTable } from '../../../sim/features/sweep/csv.ts';
import { blobOf, SaveButtons } from '../../ui/charts/SaveButtons.tsx';
import { CommandBox } from '../../ui/CommandBox.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { saveFile } from '../../platform/download.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { useComputed } from '../../ui/use-computed.ts';
import type { Sweep } from './sweeps.ts';
import './export-dialog.css';

function PaperFigure({ figure }: { figure: Figure }) {
  const { value: svg, error } = useComputed(async () => (await blobOf(figure, 'svg')).text(), [figure]);
  return (
    <figure aria-label={figure.title}>
      <SaveButtons name={figure.type} figure={figure} />
      {error && <ErrorMessage>{error}</ErrorMessage>}
      {svg && (
        <img
          src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
          alt={`${figure.title}. ${figure.notes.join(' ')}`}
        />
      )}
    </figure>
  );
}

interface Props {
  sweep: Sweep;
  figures: Figure[];
  /** Whether some runs are still missing. */
  partial: boolean;
  onClose: () => void;
}

export function ExportDialog({ sweep: { table, study, source }, figures, partial, onClose }: Props) {
  const command = typeof source === 'string' ? undefined : commandFor(source);
  const tables = study && [
    { name: 'results.csv', type: 'text/csv', parts: () => csvParts(table) },
    { name: 'summary.csv', type: 'text/csv', parts: () => csvParts(table, summaryTable) },
    { name: 'results.json', type: 'application/json', parts: () => jsonParts(table, study) },
  ];
  return (
    <Dialog title="Export" onClose={onClose}>
      <div className="explore-export">
        {partial && <p className="notice">The sweep has not finished. These hold only the runs so far.</p>}
        {tables && (
          <section>
            <h3>Results</h3>
            <div className="save-buttons">
              {tables.map(({ name, type, parts }) => (
                <button key={name} onClick={() => saveFile(new File(parts(), name, { type }))}>
                  {name}
                </button>
              ))}
            </div>
            <p className="hint">
              Explore opens results.csv and results.json again. The JSON also holds the study.
            </p>
          </section>
        )}
        {command && (
          <section>
            <h3>The command that repeats it</h3>
            <CommandBox command={command} />
            <p className="hint">
              Run it in a POSIX shell, in Sigscope’s folder, with a copy there of any file that the scenario
              names.
            </p>
          </section>
        )}
        <section>
          <h3>Figures for a paper</h3>
          <p className="hint">
            One column wide, and readable in greyscale. The distribution is of the chosen point.
          </p>
          <div className="explore-figures">
            {figures.map((figure) => (
              <PaperFigure key={figure.type} figure={figure} />
            ))}
          </div>
        </section>
      </div>
    </Dialog>
  );
}
