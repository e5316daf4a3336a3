// A lane's certificate, which is modelled by its size and by the cost of checking it.
import type { Keyring } from '../keys/keyring.ts';
import { openStream } from '../layer/harness.ts';
import { sampleStream } from '../layer/sample-stream.ts';
import { schemeById } from '../registry.ts';
import { keyingOf, type ConfiguredScheme } from '../scheme.ts';
import type { Traits } from '../traits.ts';
import { operation, times, type Work } from '../work.ts';
import { ISSUERS, type CertificateChoice, type IssuerId } from './params.ts';

/** The ad hoc paper's ECDSA certificate has 380 bytes, of which we take 33 to be the key and 64 the signature. */
const USUAL_FIELD_BYTES = 283;

/** What the issuer signs. Hashing is a small part of a check, so one length serves for all certificates. */
const SIGNED = sampleStream({ payloadBytes: 128 });

/** Rebuilding a key from an implicit certificate, Q = H(certificate)·P + Q_CA, as a share of a verification. */
const RECONSTRUCTION = 0.8;

export interface Certificate {
  /** The id of the issuer's scheme. */
  issuer: string;
  form: CertificateChoice['certificateForm'];
  /** Whether the issuer's signature resists a quantum computer. */
  postQuantum: boolean;
  bytes: number;
  /** The operations of one check, and the same as one piece of work. */
  works: Work[];
  checkWork: Work;
}

const traitsOf = ({ scheme, params }: ConfiguredScheme): Traits => scheme.traits(params, SIGNED);

/** Takes the weakest parameter set that is as strong as the subject's key, or else the strongest. */
function issuerNamed(id: IssuerId, securityBits = 0): ConfiguredScheme {
  const scheme = schemeById(id);
  const sets = ISSUERS[id].map((set) => ({ scheme, params: scheme.params.parse(set) }));
  return sets.find((set) => traitsOf(set).securityBits >= securityBits) ?? sets.at(-1)!;
}

/**
 * A post-quantum scheme certifies its own keys if it is an ordinary signature. Otherwise its base does, whose key the
 * certificate holds, or ML-DSA if it has no base.
 */
function issuerFor(subject: ConfiguredScheme, { issuer, certificateForm }: CertificateChoice) {
  const { postQuantum, securityBits, qualities } = traitsOf(subject);
  if (issuer !== 'auto') return issuerNamed(issuer, securityBits);
  const isOrdinary = Object.values(qualities).every((degree) => degree === 'yes');
  if (postQuantum && isOrdinary) return subject;
  const [base] = subject.scheme.parts?.(subject.params) ?? [];
  if (postQuantum && base) return base;
  return issuerNamed(postQuantum || certificateForm === 'hybrid' ? 'ml-dsa' : 'ecdsa', securityBits);
}

/**
 * Returns null for a scheme without public keys. Where an implicit certificate is impossible, it returns an explicit
 * one. `fieldBytes` is what the certificate's format holds besides keys and signatures.
 */
export function certificateOf(
  subject: ConfiguredScheme,
  choice: CertificateChoice,
  keys: Keyring,
  fieldBytes = USUAL_FIELD_BYTES,
): Certificate | null {
  if (keyingOf(subject.scheme) !== 'public') return null;
  const [issuer, ecdsa] = [issuerFor(subject, choice), issuerNamed('ecdsa')];
  const isOnP256 = [subject, issuer].every((one) => traitsOf(one).keyGroup === 'P-256');
  const form = choice.certificateForm === 'implicit' && !isOnP256 ? 'explicit' : choice.certificateForm;
  const signers = { explicit: [issuer], implicit: [], hybrid: [ecdsa, issuer] }[form];
  const verifying = ({ scheme, params }: ConfiguredScheme) =>
    openStream(scheme, params, keys, { stream: SIGNED }).protocol.operations.receiver[0]!;
  const reconstruction = {
    ...operation('ecqv.reconstruct', {}, [times(RECONSTRUCTION, verifying(ecdsa))]),
    rule: `${RECONSTRUCTION} times this device’s P-256 verification, the ratio measured in the noble libraries`,
  };
  const works = form === 'implicit' ? [reconstruction] : signers.map(verifying);
  return {
    issuer: issuer.scheme.id,
    form,
    postQuantum: traitsOf(issuer).postQuantum === true,
    bytes: signers.reduce(
      (bytes, signer) => bytes + traitsOf(signer).authenticatorBytes,
      fieldBytes + subject.scheme.publicKeyBytes!(subject.params),
    ),
    works,
    checkWork: works.length === 1 ? works[0]! : operation('certificate.check', {}, works),
  };
}
