import { useState } from 'react';
import { useStore } from 'zustand';
import { applyUpdate, offline } from './platform/offline.ts';
import { Dialog } from './ui/Dialog.tsx';

export function UpdateButton() {
  const { update } = useStore(offline);
  const [step, setStep] = useState<'asking' | 'blocked'>();
  if (!update) return null;
  const reload = async () => setStep((await applyUpdate(update)) ? 'asking' : 'blocked');
  return (
    <>
      <button onClick={() => setStep('asking')}>Update</button>
      {step && (
        <Dialog
          title="A newer Sigscope"
          narrow
          onClose={() => setStep(undefined)}
          actions={<button onClick={() => void reload()}>Reload now</button>}
        >
          <p>
            It has been downloaded, and starts after all of Sigscope’s tabs have been closed, or when you
            reload here. Your run and its files are kept.
          </p>
          {step === 'blocked' && (
            <b role="alert">Close Sigscope’s other tabs first: they still use this release.</b>
          )}
        </Dialog>
      )}
    </>
  );
}
