// Draws the received message with the bits of its code marked, and under it the template and code that are signed.
import { number, plural } from '../../../../sim/base/wording.ts';
import type { ShortForm } from '../../../../sim/features/inside/form.ts';
import type { Look } from '../../../../sim/features/inside/look.ts';
import { hexByte } from '../digits.ts';
import { fieldsInByte, hasOtherValue, placesIn } from '../../../../sim/features/inside/steps/fields.ts';
import './form.css';

/** How many of a hash's 64 hexadecimal digits are shown when two hashes are compared. */
const COMPARED_DIGITS = 16;

interface Props {
  look: Look;
  /** The byte whose bits can be flipped. */
  cursor: number;
  onMove: (cursor: number) => void;
}

/** Keyboard users select a byte in the grid below the figure instead. */
function Message({ look, cursor, onMove }: Props) {
  const [sent, received] = [look.sent.messages[0]!, look.received.messages[0]!];
  const fields = placesIn(look);
  return (
    <div
      className="inside-message"
      role="img"
      aria-label={`The message’s ${plural(received.length, 'byte')}`}
    >
      {Array.from(received, (byte, at) => {
        const bits = fieldsInByte(fields ?? [], at);
        const field = bits.find(Boolean);
        return (
          <code
            key={at}
            className={byte !== sent[at] ? 'changed' : field && 'in-code'}
            title={fields && (field?.name ?? 'template')}
            data-cursor={at === cursor || undefined}
            onClick={() => onMove(at)}
          >
            {hexByte(byte)}
            <span>{field && bits.map((one, bit) => <i key={bit} className={one && 'in-code'} />)}</span>
          </code>
        );
      })}
    </div>
  );
}

function Template({ form: { sent, received } }: { form: ShortForm }) {
  const isOther = sent !== undefined && sent.templateHash !== received?.templateHash;
  const cut = (hash: string) => `${hash.slice(0, COMPARED_DIGITS)}…`;
  return (
    <section className="inside-template">
      <h2>
        Template <small>grey bits, signed offline</small>
      </h2>
      {isOther ? (
        <>
          <p>
            SHA-256 as sent <code>{cut(sent.templateHash)}</code>
          </p>
          <p className="changed">
            As it arrives <code>{received ? cut(received.templateHash) : 'no template'}</code>
          </p>
        </>
      ) : (
        <p>
          SHA-256 <code>{received?.templateHash ?? 'no template'}</code>
        </p>
      )}
    </section>
  );
}

function Code({ form, look, onMove }: Props & { form: ShortForm }) {
  const places = placesIn(look);
  return (
    <section className="inside-code">
      <h2>
        Code <small>{plural(form.codeBits, 'bit')}, signed online</small>
      </h2>
      <ul>
        {(form.received ?? form.sent)?.fields.map(({ name, bits, value, digits }, i) => {
          const { from = 0, to = 0 } = places?.[i] ?? {};
          const isOther = hasOtherValue(form, i);
          return (
            <li key={i}>
              <button
                className={isOther ? 'changed' : undefined}
                title={digits}
                aria-disabled={from === to}
                onClick={() => from < to && onMove((to - 1) >> 3)}
              >
                <span>
                  <b>{name}</b> {plural(bits, 'bit')}
                </span>
                <code>{isOther ? `${form.sent!.fields[i]?.value ?? '–'} → ${value}` : value}</code>
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function FormFigure(props: Props) {
  const { form, received } = props.look;
  return (
    <div className="inside-form">
      <Message {...props} />
      {form?.kind === 'short' ? (
        <div className="inside-parts">
          <Template form={form} />
          <Code {...props} form={form} />
        </div>
      ) : (
        <section className="inside-code">
          <h2>
            Digest <small>256 bits, signed online</small>
          </h2>
          <p>
            All {number(8 * received.messages[0]!.length)} bits of the message are hashed, and there is no
            template.
          </p>
        </section>
      )}
    </div>
  );
}
