// A forgery task: the key and the seen signatures, a message and a formula, and the real verifier's answer to them.
import { messageOf } from '../../../../sim/base/message-of.ts';
import { evaluateFormula, partsOf } from '../../../../sim/features/assignments/forging.ts';
import type { Challenge } from '../../../../sim/features/assignments/worksheet.ts';
import { call } from '../../../platform/client.ts';
import { TextField } from '../../../ui/fields.tsx';
import { Table } from '../../../ui/Table.tsx';
import { useComputed } from '../../../ui/use-computed.ts';
import type { TaskProps } from './parts.tsx';

const SHOWN_DIGITS = 12;

const Value = ({ name, hex }: { name: string; hex: string }) => (
  <span className="task-value">
    <code>
      <b>{name}</b> = {hex.length > SHOWN_DIGITS ? `${hex.slice(0, SHOWN_DIGITS)}…` : hex}
    </code>{' '}
    <small>{hex.length / 2} bytes</small>
  </span>
);

/** A formula that is still being typed gives no signature, and is kept all the same. */
function evaluated(formula: string, challenge: Challenge): { signature: string; fault?: string } {
  try {
    return { signature: evaluateFormula(formula, challenge) };
  } catch (error) {
    return { signature: '', fault: messageOf(error) };
  }
}

export function Forgery({ task: { challenge }, answer, onAnswer }: TaskProps<'forgery'>) {
  const { message = '', formula = '' } = answer ?? {};
  const { signature, fault } = evaluated(formula, challenge);
  const isComplete = message !== '' && formula !== '';
  const {
    value: refusal,
    error,
    busy,
  } = useComputed(
    isComplete && !fault
      ? (signal) => call('assignments.tryForgery', [challenge, { message, signature }], { signal })
      : undefined,
    [challenge, message, formula],
  );
  function change(typed: { message: string; formula: string }): void {
    const isBlank = typed.message === '' && typed.formula === '';
    onAnswer(isBlank ? undefined : { ...typed, signature: evaluated(typed.formula, challenge).signature });
  }
  const parts = partsOf(challenge);
  const hasModulus = 'n' in challenge.publicKey;
  const whyNot = fault ?? error ?? refusal;
  const published = [...Object.entries(challenge.publicKey), ...parts.flat()].map(
    ([name, value]) => `${name} = ${typeof value === 'string' ? `0x${value}` : value}`,
  );
  return (
    <>
      <Table
        columns={['Seen message', 'Its signature']}
        words={[0, 1]}
        rows={challenge.seen.map((seen, i) => [
          <code>{seen.message}</code>,
          parts[i]!.map(([name, hex]) => <Value key={name} {...{ name, hex }} />),
        ])}
      />
      <details>
        <summary>The public key, and every value in full</summary>
        <pre tabIndex={0}>{published.join('\n')}</pre>
      </details>
      <div className="field-row">
        <TextField
          label="Your new message"
          live
          maxLength={200}
          value={message}
          onChange={(text) => change({ message: text, formula })}
        />
        <TextField
          label="Its signature, as a formula"
          live
          maxLength={5000}
          value={formula}
          onChange={(text) => change({ message, formula: text })}
        />
      </div>
      <p className="hint">
        Write the message as those above are written. In the formula, use the names above or <code>0x</code>{' '}
        and bytes in hexadecimal. <code>a | b</code> puts b after a, and{' '}
        {hasModulus ? (
          <>
            <code>a * b</code> and <code>a / b</code> work mod n.
          </>
        ) : (
          <>
            <code>a[0:64]</code> is the first 64 bytes of a.
          </>
        )}
      </p>
      <p role="status">
        {isComplete &&
          (busy ? (
            'Verifying…'
          ) : (
            <b className={whyNot ? 'bad' : 'good'}>
              {whyNot ? `✕ Not a forgery: ${whyNot}.` : '✓ The real verifier accepts your new message.'}
            </b>
          ))}
      </p>
    </>
  );
}
