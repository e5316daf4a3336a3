import { useEffect, useRef, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { clockText, number } from '../../../sim/base/wording.ts';
import { TokenSupply } from '../../ui/tokens/TokenSupply.tsx';
import { useKey } from '../../ui/keys.ts';
import type { RealCheck } from '../../state/checker.ts';
import type { Player } from '../../state/player.ts';
import type { Shown } from '../../state/store.ts';

const SLOWDOWNS = [1, 10, 100, 500, 2000, 10_000, 50_000];
const SCRUBBER_STEPS = 1000;

function Cryptography({ real }: { real: RealCheck }) {
  switch (real.state) {
    case 'off':
      return 'modelled cryptography';
    case 'running':
      return `repeating with real cryptography, ${Math.floor(100 * real.done)}%`;
    case 'confirmed':
      return (
        <span title={`Both runs have the digest ${real.digest}.`}>✓ confirmed with real cryptography</span>
      );
    case 'differs':
      return <span className="bad">✕ real cryptography gives another digest, {real.digest}</span>;
  }
}

interface Props {
  player: Player;
  run: Shown;
  real: RealCheck;
  children: ReactNode;
}

export function TransportBar({ player, run, real, children }: Props) {
  const { playing, slowdown } = useStore(player.playback);
  const clock = useRef<HTMLSpanElement>(null);
  const scrubber = useRef<HTMLInputElement>(null);
  const toggle = () => player.control({ playing: !playing });
  const step = (steps: number) => player.seek(player.time + (steps * player.lingerNs) / 2);
  useKey(' ', 'Play or pause', toggle);
  useKey('ArrowLeft', 'Move the playhead back a little', () => step(-1));
  useKey('ArrowRight', 'Move the playhead on a little', () => step(1));
  useEffect(
    () =>
      player.subscribe(() => {
        if (!clock.current || !scrubber.current) return;
        const share = player.time / Math.max(1, player.endNs);
        scrubber.current.ariaValueText = clock.current.textContent = clockText(player.time);
        scrubber.current.valueAsNumber = Math.round(SCRUBBER_STEPS * share);
        scrubber.current.style.setProperty('--filled', share.toFixed(3));
      }),
    [player],
  );
  return (
    <footer className="transport">
      <button className="play" aria-label={playing ? 'Pause' : 'Play'} onClick={toggle}>
        <svg viewBox="0 0 12 12" aria-hidden>
          <path d={playing ? 'M1.5 1h3v10h-3zM7.5 1h3v10h-3z' : 'M2 1l9 5-9 5z'} />
        </svg>
      </button>
      <span ref={clock} className="clock" role="timer" />
      <input
        ref={scrubber}
        type="range"
        aria-label="Playhead"
        max={SCRUBBER_STEPS}
        defaultValue={0}
        onInput={({ currentTarget }) =>
          player.seek((player.endNs * currentTarget.valueAsNumber) / SCRUBBER_STEPS)
        }
      />
      <select
        aria-label="Speed"
        value={slowdown ?? ''}
        onChange={({ target }) => player.control({ slowdown: Number(target.value) || undefined })}
      >
        <option value="">Auto speed</option>
        {SLOWDOWNS.map((factor) => (
          <option key={factor} value={factor}>
            {factor === 1 ? 'Real time' : `${number(factor)}× slower`}
          </option>
        ))}
      </select>
      <div className="provenance">
        <p data-digest={run.done === 1 ? run.result.digest : undefined}>
          Simulated{' '}
          <span className={real.state === 'differs' ? undefined : 'small-print'}>
            · seed {run.scenario.seed} ·{' '}
            {run.done < 1 ? `computing, ${Math.floor(100 * run.done)}%` : <Cryptography real={real} />}
          </span>
        </p>
        {real.state !== 'off' && <TokenSupply real={real} />}
      </div>
      {children}
    </footer>
  );
}
