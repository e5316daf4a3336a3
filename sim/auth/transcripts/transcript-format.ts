// Defines how a scheme writes and verifies a transcript, a JSON list of independently verifiable signatures.
import { hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import { KeyError, type KeyPath } from '../../base/input-error.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { VerifyStatus } from '../protocol.ts';

export interface Draft<Key, Message> {
  params: object;
  publicKey: Key;
  items: { message: Message; signature: Bytes }[];
}

export interface TranscriptFormat<
  Params,
  Key extends z.ZodType = z.ZodType,
  Message extends z.ZodType = z.ZodType,
> {
  publicKey: Key;
  message: Message;
  /** Makes up `count` messages and signs them. `keysOf(0)` is the first signer. */
  write(
    params: Params,
    keysOf: (signer: number) => Keyring,
    count: number,
  ): Draft<z.input<Key>, z.input<Message>>;
  verifier(params: Params, publicKey: z.output<Key>, core: Core): PerItem<Message, VerifyStatus>;
  /** Signs an item again with the transcript's `testOnlyPrivateKey`. */
  signer?(params: Params, publicKey: z.output<Key>, privateKey: unknown, core: Core): PerItem<Message, Bytes>;
}

/** It is declared as a method, so that the format of one scheme can be assigned to the general type. */
type PerItem<Message, Result> = { item(message: z.output<Message>, signature: Bytes): Result }['item'];

export const defineTranscript = <Params, Key extends z.ZodType, Message extends z.ZodType>(
  format: TranscriptFormat<Params, Key, Message>,
): TranscriptFormat<Params> => format;

export const hex = z
  .string()
  .regex(/^[0-9a-f]*$/i, 'is not hexadecimal')
  .refine((text) => text.length % 2 === 0, 'has an odd number of hexadecimal digits')
  .transform((text): Bytes => hexToBytes(text));

export const hexOf = (length: number) =>
  hex.refine((bytes) => bytes.length === length, `must be ${length} bytes long`);

export const utf8 = z
  .string()
  .max(65_535)
  .transform((text): Bytes => utf8ToBytes(text));

export const exampleCommand = (index: number): string =>
  `${index % 2 ? 'close' : 'open'} breaker ${(index % 7) + 1}, command ${index}`;

/** What a scheme with one signer supplies for its transcript. `Signed` is a message as the scheme takes it. */
export interface SingleSigner<Params, Key extends z.ZodType, Signed> {
  publicKey: Key;
  /** Returns a signer for `count` messages, with the parameters and the key that a verifier needs. */
  prepare(
    params: Params,
    keys: Keyring,
    count: number,
  ): { params: object; publicKey: z.input<Key>; sign: (message: Signed, serial: number) => Bytes };
  verifier(
    params: Params,
    key: z.output<Key>,
    core: Core,
  ): (message: Signed, signature: Bytes) => VerifyStatus;
}

/** Builds the transcripts of schemes with one signer, for one type of message. */
export function transcriptsOf<Message extends z.ZodType, Signed>(messages: {
  schema: Message;
  /** Makes up the message of one item. */
  example(index: number, keys: Keyring): z.input<Message>;
  read(message: z.output<Message>): Signed;
}) {
  return <Params, Key extends z.ZodType>(
    format: SingleSigner<Params, Key, Signed>,
  ): TranscriptFormat<Params, Key, Message> => ({
    publicKey: format.publicKey,
    message: messages.schema,
    write(chosen, keysOf, count) {
      const keys = keysOf(0);
      const { sign, ...published } = format.prepare(chosen, keys, count);
      const items = Array.from({ length: count }, (_, i) => {
        const message = messages.example(i, keys);
        return { message, signature: sign(messages.read(messages.schema.parse(message)), i) };
      });
      return { ...published, items };
    },
    verifier(chosen, key, core) {
      const verify = format.verifier(chosen, key, core);
      return (message, signature) => verify(messages.read(message), signature);
    },
  });
}

/** Most schemes sign lines of text. */
export const textTranscript = transcriptsOf({
  schema: z.strictObject({ text: utf8 }),
  example: (i) => ({ text: exampleCommand(i) }),
  read: ({ text }) => text,
});

/** If the core refuses a key from a file, this reports the error at the key's path in that file. */
export function importKey<Key>(path: KeyPath, load: () => Key): Key {
  try {
    return load();
  } catch (error) {
    throw error instanceof RangeError ? new KeyError(path, error.message) : error;
  }
}
