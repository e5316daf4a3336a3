// The user's files, which this browser keeps in IndexedDB under a hash of their content, so that an address can name them.
import * as idb from 'idb-keyval';
import { z } from 'zod';
import { createStore } from 'zustand';
import { sha256Of } from '../../sim/base/sha256.ts';

const ID_DIGITS = 32;

export const fileRefSchema = z.strictObject({
  name: z.string().min(1),
  id: z.string().regex(new RegExp(`^[0-9a-f]{${ID_DIGITS}}$`), `expected ${ID_DIGITS} hexadecimal digits`),
});

/** The name under which a file is used, and the first digits of the SHA-256 of its content. */
export type FileRef = z.output<typeof fileRefSchema>;

/** A record that this version cannot read stays in the database for a version that can. */
const recordSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  keptAt: z.iso.datetime(),
  content: z.instanceof(Blob),
});

type KeptFileRecord = z.output<typeof recordSchema> & { id: string };

const database = idb.createStore('sigscope', 'files');
const ids = new WeakMap<File, Promise<string>>();
/** The files that this page has used, which it has even where the browser would not store them. */
const inMemory = new Map<string, File>();
let lastStamp = 0;

/** The newest comes first. */
export const keptFiles = createStore<KeptFileRecord[]>(() => []);

/** Says why a file could not be kept. */
export const keepingError = createStore<string | undefined>(() => undefined);

/** The workers cache what they read by a file's name, size and time. Two files can share all three, so each gets a new time. */
export const distinctFile = (content: Blob, name: string): File =>
  new File([content], name, { lastModified: ++lastStamp });

const hashOf = async (file: File) => (await sha256Of(file)).slice(0, ID_DIGITS);

export const fileId = (file: File): Promise<string> =>
  ids.get(file) ?? ids.set(file, hashOf(file)).get(file)!;

// These are async so that a browser which throws on opening the database rejects instead.
const loadAll = async () => idb.entries<string, unknown>(database);
const load = async (id: string) => recordSchema.parse(await idb.get(id, database));

async function store(id: string, file: File): Promise<void> {
  const { name } = file;
  try {
    await idb.set(id, { version: 1, name, keptAt: new Date().toISOString(), content: file }, database);
    await listKeptFiles();
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
    const cause = isFull ? 'This browser’s storage is full' : 'This browser does not allow storage';
    keepingError.setState(`${cause}, so ${name} is not kept. After a reload you will be asked for it.`);
  }
}

/** Resolves once the files are hashed. They are written in the background, and `keepingError` reports a failure. */
export const keepFiles = (files: File[]): Promise<FileRef[]> =>
  Promise.all(
    files.map(async (file) => {
      const id = await fileId(file);
      inMemory.set(id, file);
      void store(id, file);
      return { name: file.name, id };
    }),
  );

/** Without a `name`, the file has the one under which it was kept. It is undefined if this browser does not have it. */
export async function keptFile({ id, name }: { id: string; name?: string }): Promise<File | undefined> {
  const used = inMemory.get(id);
  if (used && used.name === (name ?? used.name)) return used;
  const record = used ? { name: used.name, content: used } : await load(id).catch(() => undefined);
  if (!record) return undefined;
  const file = distinctFile(record.content, name ?? record.name);
  ids.set(file, Promise.resolve(id));
  inMemory.set(id, file);
  return file;
}

/** Reads the list that `keptFiles` holds. Where storage is forbidden, that stays empty. */
export async function listKeptFiles(): Promise<void> {
  const entries = await loadAll().catch(() => []);
  const records = entries.flatMap(([id, value]) => {
    const { data } = recordSchema.safeParse(value);
    return data ? [{ ...data, id }] : [];
  });
  keptFiles.setState(
    records.sort((a, b) => b.keptAt.localeCompare(a.keptAt)),
    true,
  );
}

export async function removeKeptFiles(fileIds: string[]): Promise<void> {
  await idb.delMany(fileIds, database);
  for (const id of fileIds) inMemory.delete(id);
  await listKeptFiles();
}
