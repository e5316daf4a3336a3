import { useRef, useState, type ReactNode } from 'react';

interface Props {
  label: string;
  button: string;
  text: string;
  /** A hint under the field. */
  children?: ReactNode;
}

export function CopyField({ label, button, text, children }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; words: string }>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, words: 'Copied.' });
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      field.current!.select();
      setOutcome({ text, words: `The ${label.toLowerCase()} is selected; copy it with Ctrl+C or ⌘C.` });
    }
  }
  return (
    <div>
      <div className="link-field">
        <input
          ref={field}
          aria-label={label}
          readOnly
          value={text}
          onFocus={({ target }) => target.select()}
        />
        <button onClick={() => void copy()}>{button}</button>
      </div>
      <p className="hint" role="status">
        {outcome?.text === text && <b>{outcome.words} </b>}
        {children}
      </p>
    </div>
  );
}
