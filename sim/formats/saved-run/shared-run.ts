// What a link or a saved run holds: all that the Lab needs in order to show a run as someone else saw it.
import { z } from 'zod';
import { plainText } from '../../base/plain-text.ts';

const LONGEST_NAME = 255;

export const sharedRunSchema = z.strictObject({
  /** The keys of a scenario file. With a preset, it may be left out. */
  scenario: z.record(z.string(), z.unknown()).optional(),
  /** Gives the run its name and its sliders. */
  preset: z.string().max(LONGEST_NAME).optional(),
  /** The name of a run that has no preset. */
  name: z.string().max(LONGEST_NAME).overwrite(plainText).optional(),
  /** The Lab opens paused at this time. Without it, the Lab plays from the start. */
  playheadS: z.number().min(0).optional(),
  /** The animated lane; by default the last. */
  lane: z.int().min(0).optional(),
  /** Controls to leave out: the keys of sliders, and the names of the sidebar's other parts. */
  hidden: z.array(z.string().max(LONGEST_NAME)).max(64).optional(),
  /** The digest that the run had when it was shared. */
  digest: z
    .string()
    .regex(/^[0-9a-f]{16}$/, 'expected 16 hexadecimal digits')
    .optional(),
});

export type SharedRun = z.output<typeof sharedRunSchema>;
