// The HTML that puts a view into slides, a course page or a blog.
import { useState } from 'react';
import { Options, SelectField } from '../../../ui/fields.tsx';
import { CopyField } from './CopyField.tsx';

/** reveal.js loads a frame with `data-src` only while its slide is shown, whatever the transition. */
const HOSTS = [
  { id: 'src', name: 'Moodle or a blog' },
  { id: 'data-src', name: 'reveal.js' },
];

interface Props {
  /** The address of the embedded view with that chart, as Present mode numbers them. */
  urlWith: (chart?: string) => string;
  /** The titles of the charts to choose from. Only the Lab has any. */
  charts: string[];
  chart?: string;
  title: string;
}

export function EmbedCode({ urlWith, charts, chart: shown, title }: Props) {
  const [source, setSource] = useState('src');
  const [chart, setChart] = useState(shown);
  // An address holds no quotation marks or angle brackets, and a browser would read `&copy` as a character.
  const url = urlWith(chart).replaceAll('&', '&amp;');
  return (
    <section className="embed-code">
      <h3>Embed</h3>
      <div className="field-row">
        <SelectField label="For" value={source} onChange={setSource}>
          <Options of={HOSTS} />
        </SelectField>
        {charts.length > 0 && (
          <SelectField label="Chart" value={chart ?? '1'} onChange={setChart}>
            <Options of={charts.map((name, i) => ({ id: String(i + 1), name }))} />
          </SelectField>
        )}
      </div>
      <CopyField
        label="Embed code"
        button="Copy HTML"
        text={`<iframe ${source}="${url}" title="${title}" width="800" height="450" loading="lazy" style="border: 0; max-width: 100%"></iframe>`}
      />
    </section>
  );
}
