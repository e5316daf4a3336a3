// Makes a control's change to the Lab's scenario. If the simulator refuses it, the reason is put into the words of
// the page's labels and thrown, for `useControl` to show.
import { schemeById } from '../../../../sim/auth/registry.ts';
import { parametersOf, type Parameter } from '../../../../sim/base/parameter.ts';
import { number } from '../../../../sim/base/wording.ts';
import { kindOf } from '../../../../sim/kinds/index.ts';
import type { LaneChoice } from '../../../../sim/run/common-params.ts';
import { resetsBy, type ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import type { LabStore, RefusedChange } from '../../../state/store.ts';
import type { Remedy } from '../../../ui/ErrorMessage.tsx';
import { RefusalError } from '../../../ui/use-control.tsx';

const INTERVENTION_NOUNS: Partial<Record<string, string>> = {
  forge: 'forgery',
  tamper: 'tampering',
  'fail-link': 'link failure',
  'miss-key': 'missed key',
  storm: 'trip of every bay',
  brake: 'braking',
  off: 'switch-off',
  on: 'switch-on',
};

/** The reason for a refusal, and the changes that would let the refused one through. */
interface Explanation {
  message: string;
  /** The title of the parameter that the message is about, if it is about one. */
  subject?: string;
  fixes: { label: string; keys: ScenarioInput }[];
}

/** Only keys in camel case are replaced, since the others are ordinary words too. */
const withTitles = (message: string, parameters: Parameter[]) =>
  message.replace(/\b[a-z]+[A-Z]\w*/g, (word) => {
    const title = parameters.find(({ key }) => key === word)?.title;
    return title === undefined ? word : `“${title}”`;
  });

/** `scenario` is the one that is still running. */
export function explain(
  scenario: ScenarioInput,
  { refused, path = [], message: given }: RefusedChange,
): Explanation {
  const parameters = parametersOf(kindOf(scenario).schema);
  const message = withTitles(given, parameters);
  const [key = '', index, innerKey] = path as [string?, number?, string?];
  const list = ({ ...scenario, ...refused }[key] ?? []) as unknown[];
  const item = typeof index === 'number' ? list[index] : undefined;
  const remove = (label: string) => [{ label, keys: { [key]: list.toSpliced(index!, 1) } }];
  // An item that the user has just added or edited is taken back by keeping the old value.
  const isInTheWay = !(key in refused) || list.length < ((scenario[key] ?? []) as unknown[]).length;

  if (item && key === 'interventions' && isInTheWay) {
    const { kind, atS } = item as { kind: string; atS: number };
    const noun = INTERVENTION_NOUNS[kind] ?? kind;
    return {
      message: `the ${noun} at ${number(atS)} s would no longer be possible (${message})`,
      fixes: remove(`Remove that ${noun}`),
    };
  }
  if (item && key === 'streams' && isInTheWay) {
    const { id } = item as { id: string };
    return {
      message: `the edits to ${id} in “Streams and subscribers” would no longer apply (${message})`,
      fixes: remove('Undo those edits'),
    };
  }
  if (item && key === 'schemes') {
    const lane = (typeof item === 'string' ? { id: item } : item) as Partial<LaneChoice>;
    const { name, params } = schemeById(lane.id!);
    const label = lane.label ?? name;
    const own = parametersOf(params);
    const title = own.find((parameter) => parameter.key === innerKey)?.title;
    const reason = withTitles(message, own);
    if (!isInTheWay) return { message: reason, subject: title, fixes: [] };
    return {
      message: reason.includes(name) ? reason : `for ${label}, ${reason}`,
      subject: title,
      fixes: list.length > 1 ? remove(`Remove ${label}`) : [],
    };
  }
  const blamed = parameters.find((parameter) => parameter.key === key);
  const canReset = blamed && !(key in refused) && scenario[key] !== blamed.default;
  return {
    message,
    subject: blamed?.title,
    fixes: canReset ? [{ label: `Reset ${blamed.title}`, keys: { [key]: undefined } }] : [],
  };
}

/** For a refusal that no control is there to show. */
export function refusalText(scenario: ScenarioInput, refusal: RefusedChange): string {
  const { subject = 'The change was refused', message } = explain(scenario, refusal);
  return `${subject}: ${message}`;
}

function errorFor(lab: LabStore, refusal: RefusedChange): RefusalError {
  const { message, subject, fixes } = explain(lab.getState().run!.scenario, refusal);
  const remedies = fixes.map(({ label, keys }): Remedy => ({
    label,
    act: () => change(lab, { ...refusal.refused, ...keys }),
  }));
  return new RefusalError(message, { subject, remedies, onShown: () => lab.dismiss('refusal') });
}

export async function change(lab: LabStore, keys: ScenarioInput): Promise<void> {
  const refusal = await lab.change({ ...resetsBy(lab.getState().wanted, keys), ...keys });
  if (refusal) throw errorFor(lab, refusal);
}

export async function intervene(lab: LabStore, intervention: object): Promise<void> {
  const refusal = await lab.intervene(intervention);
  if (refusal) throw errorFor(lab, refusal);
}
