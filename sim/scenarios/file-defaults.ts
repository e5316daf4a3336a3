// What a run's files decide wherever its scenario is silent. Every way of starting a run comes through here.
import { shortList } from '../base/wording.ts';
import { inFile, type OpenedFile } from '../formats/open-file.ts';
import { namesUnder, type Attachments } from '../run/attachments.ts';
import { scenarioForGraph } from '../kinds/bgpsec/topology.ts';
import type { ScenarioInput } from './changes.ts';
import { KEYS } from './join.ts';
import { kindOf } from '../kinds/index.ts';
import { scenarioForCapture } from '../kinds/substation/captured-traffic.ts';
import { scenarioForMessages } from '../kinds/substation/listed-sources.ts';
import { rateKeys } from '../kinds/substation/networks.ts';
import { keysForScl, sclOf } from '../kinds/substation/scl-sources.ts';
import { scenarioForTrace } from '../kinds/wireless/traces.ts';

/** The scenario that suits a file. `given` holds the keys that are already set, which nothing has checked yet. */
export const scenarioFor = (file: OpenedFile, given: ScenarioInput = {}): Promise<ScenarioInput> =>
  inFile(file.name, () => {
    switch (file.content) {
      case 'capture':
        return scenarioForCapture(file.name, file.capture);
      case 'table of messages':
        return scenarioForMessages(file.name, file.table);
      case 'movement trace':
        return scenarioForTrace(file.name, file.trace, given);
      case 'map of AS relationships':
        return scenarioForGraph(file.name, file.graph);
      default:
        return { kind: 'substation' };
    }
  });

/** The values that the scenario's files give to its keys. The file that holds the traffic decides. */
export async function defaultsOfFiles(
  scenario: ScenarioInput,
  attachments: Attachments,
): Promise<ScenarioInput> {
  if (scenario.fileDefaults === false) return {};
  const { fileKeys } = kindOf(scenario);
  // A file under the wrong key is left for the plan to refuse.
  const files = fileKeys.flatMap((key) =>
    namesUnder(scenario[key])
      .map((name) => attachments.get(name)!)
      .filter(({ content }) => KEYS[content] === key),
  );
  if (files.length === 0) return {};
  const descriptions = files.filter(({ content }) => content === 'station description');
  const scl = sclOf(descriptions);
  const traffic =
    scl && files[0] === descriptions[0]
      ? await inFile(shortList(descriptions.map(({ name }) => name)), () => keysForScl(scl))
      : await scenarioFor(files[0]!, scenario);
  const defaults = { ...(scl && rateKeys(scl, scenario)), ...traffic };
  return Object.fromEntries(
    Object.entries(defaults).filter(([key]) => key !== 'kind' && !fileKeys.includes(key)),
  );
}
