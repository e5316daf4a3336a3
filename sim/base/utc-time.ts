// Parses a date and time in the forms that people and programs commonly write.
import { z } from 'zod';

const WRITTEN =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? ?(?:Z|UTC|GMT)?(?:([+-]\d\d)(?::?(\d\d))?)?)?$/i;

const withOffset = z.iso.datetime({ offset: true });

/** The same instant in the form 2026-01-01T12:00:00Z. A time with no offset is in UTC. Other text stays as it is. */
function inUtc(text: string): string {
  const [, date, minute = '00:00', second = ':00', offsetHours = '+00', offsetMinutes = '00'] =
    WRITTEN.exec(text.trim()) ?? [];
  if (date === undefined) return text;
  const local = `${date}T${minute}${second.replace(',', '.')}`;
  const whole = `${local}${offsetHours}:${offsetMinutes}`;
  if (!withOffset.safeParse(whole).success) return text;
  return Number(offsetHours) === 0 && Number(offsetMinutes) === 0
    ? `${local}Z`
    : new Date(whole).toISOString().replace('.000Z', 'Z');
}

const EXPECTED = 'must be a date and time such as 2026-01-01T12:00:00Z or 2026-01-01T13:00:00+01:00';

export const utcTime = z
  .string({ error: EXPECTED })
  .overwrite(inUtc)
  .refine((time) => z.iso.datetime().safeParse(time).success, { error: EXPECTED, abort: true });
