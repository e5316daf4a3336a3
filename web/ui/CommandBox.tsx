import { useState } from 'react';
import { ErrorMessage } from './ErrorMessage.tsx';

/** A shell command, with a button that copies it. */
export function CommandBox({ command }: { command: string }) {
  const [copied, setCopied] = useState<boolean>();
  const copy = async () => navigator.clipboard.writeText(command);
  return (
    <>
      <div className="command-box">
        <code className="hex" tabIndex={0}>
          {command}
        </code>
        <button
          onClick={() =>
            void copy().then(
              () => setCopied(true),
              () => setCopied(false),
            )
          }
        >
          {copied ? 'Copied' : 'Copy'}
        </button>
      </div>
      {copied === false && (
        <ErrorMessage>The browser did not allow copying. Select the command, and copy it.</ErrorMessage>
      )}
    </>
  );
}
