// Tracks which templates a sender should have ready. They are prepared well ahead, so an occasional review is enough.
import { fromS, type Ns } from '../../engine/time.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Layout } from './layout.ts';

/** A sender reviews its templates at this interval, after this many messages, and when the template changes. */
export const TEMPLATE_REVIEW_NS = fromS(5);
const REVIEW_MESSAGES = 8;

export interface TemplateWatch {
  last: Bytes;
  messagesSinceReview: number;
  /** The hashes of the templates, starting with that of the last message. */
  wanted: string[];
}

export const newTemplateWatch = (layout: Layout): TemplateWatch => ({
  last: layout.first,
  messagesSinceReview: 0,
  wanted: layout.upcoming(layout.first, 0),
});

export function reviewTemplates(layout: Layout, watch: TemplateWatch, now: Ns): void {
  watch.messagesSinceReview = 0;
  watch.wanted = layout.upcoming(watch.last, now);
}

export function watchMessage(layout: Layout, watch: TemplateWatch, message: Bytes, now: Ns): void {
  watch.last = message;
  const hasChanged = layout.split(message)?.templateHash !== watch.wanted[0];
  if (hasChanged || ++watch.messagesSinceReview === REVIEW_MESSAGES) reviewTemplates(layout, watch, now);
}
