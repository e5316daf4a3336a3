import { number, plural } from '../../../sim/base/wording.ts';

interface Props {
  running: boolean;
  done: number;
  total: number;
  noun: string;
  onCancel: () => void;
  onResume: () => void;
}

export function Progress({ running, done, total, noun, onCancel, onResume }: Props) {
  const unfinished = running || done < total;
  const words = unfinished ? `${number(done)} of ${plural(total, noun)}` : plural(total, noun);
  return (
    <div className="explore-progress" data-done={done} data-finished={!unfinished || undefined}>
      {unfinished && <button onClick={running ? onCancel : onResume}>{running ? 'Cancel' : 'Resume'}</button>}
      {unfinished && <progress aria-label="Progress" value={done} max={Math.max(1, total)} />}
      <span>{total > 0 ? `Simulated · ${words}` : running ? 'Starting…' : 'Simulated'}</span>
    </div>
  );
}
