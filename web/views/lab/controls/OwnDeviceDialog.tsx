import { useEffect, useState } from 'react';
import { InputError } from '../../../../sim/base/input-error.ts';
import { messageOf } from '../../../../sim/base/message-of.ts';
import { looksLikeBenchmark, SPEED_COMMAND } from '../../../../sim/formats/benchmark/index.ts';
import { openFile } from '../../../../sim/formats/open-file.ts';
import type { LabStore } from '../../../state/store.ts';
import { CommandBox } from '../../../ui/CommandBox.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { ErrorMessage } from '../../../ui/ErrorMessage.tsx';
import './own-device.css';

export function OwnDeviceDialog({ lab, onClose }: { lab: LabStore; onClose: () => void }) {
  const [output, setOutput] = useState('');
  const [error, setError] = useState<string>();
  // The page takes a dropped file, and the dialog would hide the outcome.
  useEffect(() => {
    const closeForFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') && onClose();
    addEventListener('drop', closeForFiles);
    return () => removeEventListener('drop', closeForFiles);
  }, [onClose]);
  /** The output is read here first, so that it stays in the field if it is refused. */
  async function run() {
    if (!looksLikeBenchmark(output))
      throw new InputError('This text has no benchmark’s figures. Paste all that the command printed.');
    const file = new File([output], 'my-device.txt');
    await openFile(file);
    await lab.openFiles([file]);
    onClose();
  }
  return (
    <Dialog title="Use your own device" onClose={onClose}>
      <div className="own-device">
        <section>
          <h3>1. Run this on the device</h3>
          <CommandBox command={SPEED_COMMAND} />
          <p className="hint">
            It takes 12 seconds, and needs OpenSSL 1.1.1 or later. Add <code>ML-DSA-44</code> with OpenSSL
            3.5, and put <code>-elapsed</code> after <code>speed</code> if a hardware engine does the work.
            The benchmarks of wolfCrypt, Mbed TLS and liboqs serve too.
          </p>
        </section>
        <section>
          <h3>
            <label htmlFor="benchmark-output">2. Paste its output</label>
          </h3>
          <textarea
            id="benchmark-output"
            rows={10}
            wrap="off"
            spellCheck={false}
            value={output}
            onChange={({ target }) => setOutput(target.value)}
          />
          <p className="hint">Or drop the saved output on the page. Nothing leaves this computer.</p>
        </section>
        {error && <ErrorMessage>{error}</ErrorMessage>}
        <button
          className="primary"
          disabled={output.trim() === ''}
          onClick={() => void run().catch((cause: unknown) => setError(messageOf(cause)))}
        >
          Run on this device
        </button>
      </div>
    </Dialog>
  );
}
