// A benchmark's result may be opened under any view. This is all of the Bench that the page loads beforehand.
import { textIn } from '../../../sim/formats/text/text.ts';

const HEAD_BYTES = 4096;

/** Returns false, and does nothing, if none of the files is one. */
export async function openInBench(files: File[]): Promise<boolean> {
  const heads = await Promise.allSettled(files.map((file) => textIn(file.slice(0, HEAD_BYTES))));
  const at = heads.findIndex(
    (head) => head.status === 'fulfilled' && /"(coreBuild|bestUs)":/.test(head.value),
  );
  if (at >= 0) await (await import('./suite-results.ts')).openResult(files[at]!);
  return at >= 0;
}
