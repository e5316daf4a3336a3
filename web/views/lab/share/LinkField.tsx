import { useRef, useState } from 'react';

const isLoopback = () => /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

export function LinkField({ url }: { url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ url: string; words: string }>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome({ url, words: 'Copied.' });
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      field.current!.select();
      setOutcome({ url, words: 'The link is selected; copy it with Ctrl+C or ⌘C.' });
    }
  }
  return (
    <div>
      <div className="link-field">
        <input ref={field} aria-label="Link" readOnly value={url} onFocus={({ target }) => target.select()} />
        <button onClick={() => void copy()}>Copy</button>
      </div>
      <p className="hint" role="status">
        {outcome?.url === url && <b>{outcome.words} </b>}
        {isLoopback() && 'This address works only on this computer. For a class, put the site on a web host.'}
      </p>
    </div>
  );
}
