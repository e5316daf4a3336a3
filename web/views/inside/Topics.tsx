import { clockText } from '../../../sim/base/wording.ts';
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { MONTGOMERY, TEMPLATE } from '../../../sim/features/inside/topics.ts';
import type { LabStore } from '../../state/store.ts';
import { addressOf, go, setParams, lastParams } from '../../platform/router.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { Checkbox, Options } from '../../ui/fields.tsx';
import type { LoadedLook } from './use-look.ts';

const WALKS = [
  { id: 'ra', name: 'RA' },
  { id: 'lomos', name: 'LoMoS' },
  { id: TEMPLATE, name: 'Template and code' },
  { id: 'lazy-aggregate', name: 'Lazy aggregate' },
  { id: MONTGOMERY, name: 'Montgomery' },
];

/**
 * Shows a topic's example with the edits that it was left with. Those of a message from the Lab are not the
 * example's.
 */
function showTopic(id: string): void {
  const params = lastParams('inside', id);
  go('inside', id, params?.message === undefined ? params : {});
}

function Origin({ lab, loaded: { subject, look } }: { lab: LabStore; loaded: LoadedLook }) {
  const { message, topic, toy = false } = subject;
  if (message) {
    const { streams, nodeNames } = lab.getState().run!;
    const sender = nodeNames[streams[message.stream]?.sender ?? -1];
    return (
      <p>
        <span>
          {look.about!.title}, {sender}, {clockText(message.createdAt)}
        </span>
        <a href={addressOf('lab')}>Back to the Lab</a>
      </p>
    );
  }
  if (topic !== 'ra')
    return (
      <p>
        <span>
          {topic === TEMPLATE
            ? 'A made-up GOOSE trip, signed with RA'
            : `An example${look.detail && `: ${look.detail}`}`}
        </span>
      </p>
    );
  return (
    <Checkbox
      label="Toy numbers"
      checked={toy}
      onChange={(on) => setParams({ toy: on ? 1 : undefined, flip: undefined })}
    />
  );
}

export function Topics({ lab, topic, loaded }: { lab: LabStore; topic: string; loaded?: LoadedLook }) {
  const others = SCHEMES.filter(({ id }) => !WALKS.some((walk) => walk.id === id));
  const other = others.some(({ id }) => id === topic);
  return (
    <Tabs label="Walk-throughs" className="inside-topics" tabs={WALKS} current={topic} onChange={showTopic}>
      <select
        aria-label="Other schemes"
        className={other ? 'chosen' : undefined}
        value={other ? topic : ''}
        onChange={({ target }) => showTopic(target.value)}
      >
        <option value="" disabled>
          Other schemes
        </option>
        <Options of={others} />
      </select>
      {loaded && <Origin {...{ lab, loaded }} />}
    </Tabs>
  );
}
