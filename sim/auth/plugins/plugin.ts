// Turns a plug-in's definition into a `Scheme`, which the simulator treats as it does a built-in one.
import type { Core } from '../../../wasm/index.ts';
import { InputError } from '../../base/input-error.ts';
import { BUILT_ON_BASE, USUAL_BASE } from '../announced/params.ts';
import type { Context, Protocol } from '../protocol.ts';
import { OWN_COLOR, type Scheme } from '../scheme.ts';
import { keyPairScheme } from '../schemes/common/key-pair.ts';
import { signatureNamed } from '../schemes/common/named-signature.ts';
import { stackedPath } from '../schemes/common/stacked-path.ts';
import { statelessProtocol } from '../schemes/common/stateless.ts';
import { brokenBy, PLAIN, type Traits } from '../traits.ts';
import { Caller, unguarded } from './caller.ts';
import { checkedPath, checkedProtocol } from './checked-protocol.ts';
import { contextFor, keysFor } from './context.ts';
import { paramsOf, readDefinition, restsOnBase, type Definition } from './definition.ts';
import { givenProtocol, givenWork, MOST_BYTES, type Costs } from './given-costs.ts';
import { testProtocol, type SelfTestResult } from './self-test.ts';
import { threeFunctionsOf, type Figures } from './three-functions.ts';
import type { PluginParams, PluginPath } from './types.ts';

type Chosen = Record<string, unknown>;

function figuresOf(definition: Definition, caller: Caller, own: PluginParams): Figures {
  function figure(
    key: `${'signature' | 'publicKey' | 'secretKey'}Bytes` | 'securityBits',
    min: number,
    max: number,
  ) {
    const member = definition[key];
    const value = typeof member === 'function' ? caller.call(key, () => member({ ...own })) : member;
    return caller.number(key, value, min, max, key !== 'securityBits');
  }
  return {
    name: JSON.stringify(own),
    securityBits: figure('securityBits', 0, 512),
    postQuantum: definition.postQuantum,
    bytes: {
      signature: figure('signatureBytes', 1, MOST_BYTES),
      publicKey: figure('publicKeyBytes', definition.sign ? 1 : 0, MOST_BYTES),
      secretKey: definition.secretKeyBytes === undefined ? null : figure('secretKeyBytes', 1, 2 ** 26),
    },
  };
}

/** Computes once for each choice of the parameters. */
function byChoice<Value>(compute: (chosen: Chosen) => Value): (chosen: Chosen) => Value {
  const known = new Map<string, Value>();
  return (chosen) => {
    const key = JSON.stringify(chosen);
    return known.get(key) ?? known.set(key, compute(chosen)).get(key)!;
  };
}

/** `core` is needed to try out a definition that has `open`. */
export function pluginScheme(exported: unknown, guarded = unguarded, core?: Core): Scheme {
  const [definition, params] = guarded('a getter of the default export', () => {
    const read = readDefinition(exported);
    return [read, paramsOf(read)] as const;
  });
  const { id, name = id, summary, parameters, open, path } = definition;
  const caller = new Caller(id, guarded);
  const hasFunctions = definition.sign !== undefined;
  const hasBase = restsOnBase(definition);
  const hasTimes = definition.signUs !== undefined;

  const ownOf = (chosen: Chosen) =>
    Object.fromEntries(Object.keys(parameters).map((key) => [key, chosen[key]])) as PluginParams;
  const baseOf = (chosen: Chosen) => (hasBase ? (chosen.base as string) : USUAL_BASE);
  const figuresAt = byChoice((chosen) => figuresOf(definition, caller, ownOf(chosen)));
  const functionsAt = byChoice((chosen) => {
    const given = hasTimes ? givenWork(chosen as Costs) : undefined;
    return threeFunctionsOf(definition, caller, ownOf(chosen), figuresAt(chosen), given);
  });
  const selfTestsAt = byChoice((chosen): SelfTestResult[] => [
    ...(hasFunctions ? [functionsAt(chosen).selfTest()] : []),
    // Another base's library may not be loaded yet.
    ...(open ? [testProtocol(core!, scheme, hasBase ? { ...chosen, base: USUAL_BASE } : chosen)] : []),
  ]);

  function openAt(chosen: Chosen, context: Context): Protocol {
    const signer = hasFunctions ? functionsAt(chosen).signerOf(context.keys) : undefined;
    if (hasTimes) return givenProtocol(signer!, chosen as Costs, context);
    if (!open) return statelessProtocol(signer!, context.stream.maxPayloadBytes);
    const [own, signers] = [ownOf(chosen), { signer, base: baseOf(chosen) }];
    const protocol = caller.call('open', () => open({ ...own }, contextFor(caller, own, context, signers)));
    return checkedProtocol(caller, protocol as Protocol);
  }

  const baseTraits = (chosen: Chosen) => (hasBase ? signatureNamed(baseOf(chosen)).traits : undefined);
  const publicKeyBytes = (chosen: Chosen) =>
    figuresAt(chosen).bytes.publicKey + (baseTraits(chosen)?.verifierBytes ?? 0);

  function traitsAt(chosen: Chosen): Traits {
    const { securityBits, postQuantum, bytes } = figuresAt(chosen);
    // A protocol of its own may rest on the base signature, and is then no stronger than that.
    const base = baseTraits(chosen);
    const isForgeable = () => selfTestsAt(chosen).some(({ acceptsAltered }) => acceptsAltered);
    return {
      securityBits: Math.min(securityBits, base?.securityBits ?? Infinity),
      postQuantum: postQuantum && (!base || base.postQuantum),
      broken:
        definition.broken ?? brokenBy(base) ?? (isForgeable() ? 'It accepts an altered message.' : undefined),
      authenticatorBytes: bytes.signature,
      signerBytes: bytes.secretKey,
      verifierBytes: publicKeyBytes(chosen),
      qualities: open ? { ...PLAIN, lastingKey: 'partly' } : PLAIN,
    };
  }

  const capabilities = { proves: 'sender', signature: hasFunctions, reserve: 'tokens' } as const;
  const scheme: Scheme = {
    id,
    name,
    summary,
    color: OWN_COLOR,
    own: 'plug-in',
    backEnd: 'JavaScript (plug-in)',
    capabilities: { ...capabilities, ...definition.capabilities },
    params,
    priced: {},
    detail: (chosen) => `${figuresAt(chosen).bytes.signature} bytes`,
    anatomy: (_, bytes) => ({
      explanation: summary,
      parts: [{ name: hasFunctions ? 'signature' : 'authenticator', bytes, meaning: summary }],
    }),
    ...(hasBase && BUILT_ON_BASE),
    traits: traitsAt,
    publicKeyBytes,
    selfTest(chosen) {
      if (hasBase) BUILT_ON_BASE.selfTest(chosen);
      const { fault } = selfTestsAt(chosen).find((result) => result.fault) ?? {};
      if (fault) throw new InputError(`the plug-in ${id}: ${fault}`);
    },
    open: openAt,
    // A protocol is called many times for each message, in a modelled run too.
    ...(open && guarded.inSlice && { inSlice: caller.inSlice }),
    ...(hasFunctions && {
      transcript: keyPairScheme(params, (chosen) => functionsAt(chosen).algorithm).transcript,
      path: (chosen, anyKeys) => stackedPath(functionsAt(chosen).signerOf, anyKeys),
    }),
    ...(path && {
      path(chosen) {
        const own = ownOf(chosen);
        const signer = caller.call('path', () => path({ ...own })) as PluginPath;
        return checkedPath(caller, signer, (keys) => keysFor(keys, own));
      },
    }),
  };
  return scheme;
}
