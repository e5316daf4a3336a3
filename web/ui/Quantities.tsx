const QUANTITY = /(\d[\d.,]* (?:[nµm]?s|[kMG]bit\/s)\b)/;

/** Shows a sentence so that no line breaks between a time or a data rate and its unit. */
export const Quantities = ({ text }: { text: string }) =>
  text.split(QUANTITY).map((part, i) =>
    i % 2 === 0 ? (
      part
    ) : (
      <span key={i} style={{ whiteSpace: 'nowrap' }}>
        {part}
      </span>
    ),
  );
