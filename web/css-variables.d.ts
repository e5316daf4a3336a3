import 'react';

declare module 'react' {
  interface CSSProperties {
    /** The share of a slider's track that is filled. */
    '--filled'?: number;
  }
}
