import { render } from 'katex';
import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef } from 'react';
import { useSlideHeadline } from '../../ui/slide-headline.tsx';
import { brief } from './digits.ts';
import type { InsideStep } from '../../../sim/features/inside/steps/step.ts';

function Equation({ source, holds }: { source: string; holds?: boolean }) {
  const line = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => render(source, line.current!), [source]);
  return (
    <div>
      <span ref={line} />
      {holds !== undefined && (
        <b className="spoiler silent" data-holds={holds}>
          {holds ? '✓ holds' : '✕ fails'}
        </b>
      )}
    </div>
  );
}

export function Narration({
  step: { id, stage, title, text, note, equations, holds, values },
}: {
  step: InsideStep;
}) {
  const headline = useSlideHeadline();
  const spoiler = id === 'verdict' ? 'spoiler' : undefined;
  return (
    <section className="card inside-narration" aria-label="This step" tabIndex={0}>
      <div aria-live="polite" className={spoiler}>
        <p className="inside-stage">{stage}</p>
        {headline ?? <h1>{title}</h1>}
        <p>{text}</p>
        {note && <p className="inside-note">{note}</p>}
      </div>
      {equations && (
        <div className="inside-equations">
          {equations.map((source, i) => (
            <Equation key={source} source={source} holds={holds?.[i]} />
          ))}
        </div>
      )}
      {values && (
        <dl>
          {values.map(([name, value], i) => (
            <div key={i}>
              <dt>{name}</dt>
              <dd className={typeof value === 'string' ? 'inside-working' : undefined}>
                <code>{typeof value === 'string' ? value : brief(value, 64)}</code>
              </dd>
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}
