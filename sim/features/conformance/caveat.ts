/** Shown with the suite's results, in the page and by the command. */
export const PASSING_PROVES_NOTHING =
  'Passing proves nothing about security: the suite tries only a few generic forgeries.';
