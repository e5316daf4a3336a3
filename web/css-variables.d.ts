import 'react';

declare module 'react' {
  interface CSSProperties {
    /** The share of a slider's track that is filled. */
    '--filled'?: number;
    /** The colour of the scheme that is shown. */
    '--scheme'?: string;
    /** The columns that an arrow of a sequence diagram crosses. */
    '--start'?: number;
    '--span'?: number;
    /** The height that a chart's rows need. */
    '--rows-height'?: string;
  }
}
