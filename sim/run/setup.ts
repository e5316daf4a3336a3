// Checks a scenario, and builds from it everything that stays fixed during a run.
import { max } from 'd3-array';
import { z } from 'zod';
import type { Core } from '../../wasm/index.ts';
import { certificateOf, type Certificate } from '../auth/certificates/certificate.ts';
import { certificateParams } from '../auth/certificates/params.ts';
import { adjusted } from '../auth/devices/adjust.ts';
import { deviceById } from '../auth/devices/built-in.ts';
import { batchFor, processorOf } from '../auth/devices/hardware.ts';
import type { Profile } from '../auth/devices/price.ts';
import { conditionsOf, parseProfile } from '../auth/devices/profile.ts';
import { completeProfile } from '../auth/devices/similar.ts';
import { Keyring } from '../auth/keys/keyring.ts';
import type { AuthSetup } from '../auth/layer/contract.ts';
import { schemeById } from '../auth/registry.ts';
import type { Scheme } from '../auth/scheme.ts';
import { extended } from '../base/extended.ts';
import { InputError, KeyError, under } from '../base/input-error.ts';
import { group } from 'd3-array';
import { hasEffect, parametersOf, type Parameter } from '../base/parameter.ts';
import { plainText } from '../base/plain-text.ts';
import { listed } from '../base/wording.ts';
import { fromS, type Ns } from '../engine/time.ts';
import { validate } from '../base/validate.ts';
import { holding, type Attachments } from './attachments.ts';
import {
  trafficEnd,
  type CommonScenario,
  type DeviceChoice,
  type LaneChoice,
  type Scenario,
} from './common-params.ts';
import { laneKeysOf, type Kind, type Plan } from './kind.ts';
import { checkDemands, tooLargeForReal } from './limits.ts';
import { isQuickForReal } from './real-cost.ts';

const PATH_MARK = /[./\\]/;

export interface LaneSetup {
  scheme: Scheme;
  params: Record<string, unknown>;
  label: string;
  detail: string;
  certificate: Certificate | null;
  /** The device profile of each node. */
  profiles: Profile[];
  auth: AuthSetup;
}

export interface Setup {
  scenario: Scenario;
  kind: Kind;
  plan: Plan;
  lanes: LaneSetup[];
  startMs: number;
  endNs: Ns;
}

export const namesFile = (device: unknown): device is string =>
  typeof device === 'string' && PATH_MARK.test(device);

/** A profile's file name as a scenario writes it. A bare name gets "./", so that it is not read as a built-in id. */
export const asFileName = (name: string): string => (PATH_MARK.test(name) ? name : `./${name}`);

function chooseDevice(input: unknown, attachments: Attachments): DeviceChoice {
  if (namesFile(input)) return holding('device profile', attachments.get(input)!).document.read(parseProfile);
  if (typeof input !== 'string') return parseProfile(input);
  deviceById(input);
  return input;
}

/** Looks up the `device` and `devices` of a scenario or a lane, leaving out what it does not set. */
function chooseDevices(
  written: { device?: unknown; devices?: Record<string, unknown> },
  attachments: Attachments,
) {
  const chosen: Pick<LaneChoice, 'device' | 'devices'> = {};
  if (written.device !== undefined)
    chosen.device = under(['device'], () => chooseDevice(written.device, attachments));
  if (written.devices === undefined) return chosen;
  const roles = Object.entries(written.devices).filter(([, own]) => own !== undefined);
  chosen.devices = Object.fromEntries(
    roles.map(([role, own]) => [role, under(['devices', role], () => chooseDevice(own, attachments))]),
  );
  return chosen;
}

function chooseLanes(kind: Kind, inputs: unknown[], attachments: Attachments): LaneChoice[] {
  const laneSchema = z.looseObject({
    id: z.string(),
    label: z.string().overwrite(plainText).trim().min(1).max(40).optional(),
    device: z.unknown().optional(),
    devices: (kind.schema.shape.devices as z.ZodDefault<z.ZodObject>).unwrap().optional(),
  });
  const laneKeys = laneKeysOf(kind);
  const kindsOwn = z.object(
    Object.fromEntries(
      laneKeys.map((key) => [key, (kind.schema.shape[key] as z.ZodDefault<z.ZodType>).unwrap().optional()]),
    ),
  );
  const labels = new Set<string>();
  return inputs.map((input, i) =>
    under(['schemes', i], () => {
      const {
        id,
        label: wanted,
        device,
        devices,
        ...params
      } = validate(laneSchema, typeof input === 'string' ? { id: input } : input);
      const scheme = schemeById(id);
      const name = wanted ?? scheme.name;
      let label = name;
      for (let copy = 2; labels.has(label); copy++) label = `${name} ${copy}`;
      labels.add(label);
      return {
        id,
        label,
        ...validate(
          scheme.params,
          Object.fromEntries(Object.entries(params).filter(([key]) => !laneKeys.includes(key))),
        ),
        ...validate(kindsOwn, params),
        ...chooseDevices({ device, devices }, attachments),
      };
    }),
  );
}

/** Notes on the parameters that the user changed although a file replaces them, or another parameter rules them out. */
function ignoredSettings(
  kind: Kind,
  written: Record<string, unknown>,
  { replaced, filledIn = {} }: Plan,
): string[] {
  function obstacleTo(parameter: Parameter): string | undefined {
    if (replaced?.keys.includes(parameter.key)) return replaced.by;
    if (hasEffect(parameter, written)) return undefined;
    const { key } = parameter.onlyWith!;
    return `${key} ${String(written[key])}`;
  }
  const changed = parametersOf(kind.schema).filter(
    ({ key, default: usual }) => written[key] !== usual && written[key] !== filledIn[key],
  );
  return [...group(changed, obstacleTo)].flatMap(([obstacle, idle]) =>
    obstacle ? `With ${obstacle}, setting ${listed(idle.map(({ key }) => key))} has no effect.` : [],
  );
}

/** Checks each key on its own, but not yet whether they go together. */
export function checkKeys(kind: Kind, input: unknown, attachments: Attachments) {
  const written = validate(kind.schema, input) as CommonScenario;
  const schemes = chooseLanes(kind, written.schemes, attachments);
  const common = chooseDevices(written, attachments) as Pick<Scenario, 'device' | 'devices'>;
  for (const op of Object.keys(written.pricesUs)) under(['pricesUs'], () => conditionsOf(op));
  return { kind, written, schemes, common };
}

const paramsOf = (lane: LaneChoice) =>
  Object.fromEntries(
    Object.entries(lane).filter(
      ([key]) => !['id', 'label', 'device', 'devices'].includes(key) && !(key in certificateParams),
    ),
  );

/** Lengthens the drain to the longest deadline, so that the end of the run fails no delivery that still has time. */
function planWithDrain(kind: Kind, given: CommonScenario, attachments: Attachments) {
  const draining = (deadlineMs: number) => {
    const written = extended(given, { drainS: Math.max(given.drainS, deadlineMs / 1000) });
    return { written, plan: kind.plan(written, attachments) };
  };
  const first = draining(given.deadlineMs);
  // Only the plan knows the streams' own deadlines.
  const longestMs = max(first.plan.deadlinesMs ?? [], (own) => own) ?? 0;
  return longestMs / 1000 > first.written.drainS ? draining(longestMs) : first;
}

/** The lane with whatever parameters its scheme must change to serve every stream. The plan's notes say so. */
function fitted(lane: LaneChoice, { streams, notes }: Plan): LaneChoice {
  const scheme = schemeById(lane.id);
  return streams.reduce((current, stream) => {
    const fitting = scheme.fit?.(paramsOf(current), stream);
    if (fitting) notes.push(`For ${lane.label}, ${fitting.note}.`);
    return { ...current, ...fitting?.changes };
  }, lane);
}

/** The lane's certificate. The plan's notes say where it is not what the scenario asks for, or is weaker than the lane. */
function certified(core: Core, lane: LaneChoice, scenario: CommonScenario, plan: Plan): Certificate | null {
  const [scheme, params, choice] = [schemeById(lane.id), paramsOf(lane), { ...scenario, ...lane }];
  const keys = new Keyring(core, scenario.seed, lane.id, 'issuer');
  const certificate = certificateOf({ scheme, params }, choice, keys, plan.certificateFieldBytes);
  if (!certificate) return null;
  if (certificate.form !== choice.certificateForm) {
    const need = 'an implicit certificate needs a P-256 key and an ECDSA issuer';
    if (lane.certificateForm) throw new KeyError(['certificateForm'], need);
    plan.notes.push(`${lane.label} has explicit certificates, because ${need}.`);
  }
  if (scheme.traits(params, plan.streams[0]!).postQuantum && !certificate.postQuantum)
    plan.notes.push(`${lane.label} is post-quantum, but a quantum computer could forge its certificates.`);
  return certificate;
}

export function setUp(core: Core, kind: Kind, input: unknown, attachments: Attachments = new Map()): Setup {
  const { written: given, schemes: chosen, common } = checkKeys(kind, input, attachments);
  const { written, plan } = planWithDrain(kind, given, attachments);
  plan.notes.push(...ignoredSettings(kind, written, plan));
  const schemes = chosen.map((lane) => fitted(lane, plan));
  // Names from files are made safe here, after they have been matched with those in the scenario.
  for (const named of [...plan.nodes, ...plan.streams]) named.name = plainText(named.name);
  plan.notes = plan.notes.map(plainText);
  const { streams, staleNs } = plan;
  const startMs = Date.parse(written.startUtc) + (plan.startOffsetMs ?? 0);
  const endNs = trafficEnd(written) + fromS(written.drainS);
  const { seed, queueMessages: queueLimit, offlineCore } = written;

  const known = new Map<DeviceChoice, Profile>();
  function profileOf(device: DeviceChoice): Profile {
    if (!known.has(device)) {
      const profile = completeProfile(core, device);
      known.set(device, adjusted(profile, written.deviceSpeed, written.pricesUs));
    }
    return known.get(device)!;
  }

  function open(id: string, params: Record<string, unknown>, streamId: number) {
    const stream = streams[streamId]!;
    const keys = new Keyring(core, seed, id, stream.name);
    return schemeById(id).open(params, { stream, streamId, keys, startMs, endNs, queueLimit, staleNs });
  }

  // Only the first stream is opened here, so that a refusal does not wait for thousands of streams.
  const demands = schemes.map((lane, i) =>
    under(['schemes', i], () => {
      const scheme = schemeById(lane.id);
      const refusal = plan.refuses?.(scheme);
      if (refusal) throw new InputError(`${scheme.name} does not fit this scenario: ${refusal}`);
      return open(lane.id, paramsOf(lane), 0).demands ?? {};
    }),
  );
  checkDemands(plan, demands);
  const obstacle = written.crypto === 'modelled' ? undefined : tooLargeForReal(plan, demands);
  if (obstacle && written.crypto) throw new KeyError(['crypto'], obstacle);

  const lanes = schemes.map((lane, i) =>
    under(['schemes', i], (): LaneSetup => {
      const { id, label, device, devices } = lane;
      const [scheme, params] = [schemeById(id), paramsOf(lane)];
      const profiles = plan.nodes.map(({ role }) =>
        profileOf(devices?.[role] ?? device ?? common.devices[role] ?? common.device),
      );
      const hardware = profiles.map((profile) => processorOf(profile).hardware);
      const protocols = streams.map(({ sender }, streamId) => {
        const protocol = open(id, params, streamId);
        if (params.refillTokens !== 1) return protocol;
        // An engine would spend a whole batch's fixed cost on each single token.
        const batch = batchFor(hardware[sender], protocol.operations.sender[1]);
        const refillTokens = Math.min(batch, Math.floor(Number(params.poolTokens) / 4));
        if (refillTokens <= 1) return protocol;
        const note = `For ${label}, an engine that works in batches makes ${refillTokens} tokens at a time.`;
        if (!plan.notes.includes(note)) plan.notes.push(note);
        return open(id, { ...params, refillTokens }, streamId);
      });
      const auth = {
        core,
        streams,
        protocols,
        prices: profiles.map((profile) => processorOf(profile).price),
        hardware,
        real: false,
        queueLimit,
        offlineCore,
        staleNs,
      };
      const certificate = certified(core, lane, written, plan);
      return { scheme, params, label, detail: scheme.detail(params), certificate, profiles, auth };
    }),
  );

  const wanted = written.crypto ?? (isQuickForReal({ plan, lanes, endNs }) ? 'real' : 'modelled');
  if (obstacle && wanted === 'real') plan.notes.push(`The cryptography is modelled, since ${obstacle}.`);
  const crypto = obstacle ? 'modelled' : wanted;
  for (const { auth } of lanes) auth.real = crypto === 'real';

  return {
    scenario: { ...written, ...plan.filledIn, ...common, crypto, schemes },
    kind,
    plan,
    lanes,
    startMs,
    endNs,
  };
}
