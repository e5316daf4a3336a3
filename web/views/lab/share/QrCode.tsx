import { encode } from 'uqr';

/** The most bytes that the largest QR code holds. */
const CAPACITY = 2953;
/** Past this the squares are so small that a phone must come close. */
const DENSE = 900;

/** Black on white in both themes, since not every camera reads an inverted code. */
export function QrCode({ text }: { text: string }) {
  if (text.length > CAPACITY)
    return (
      <p className="qr hint">
        There is no QR code: the link has {text.length} characters, and a code holds at most {CAPACITY}.
      </p>
    );
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <div className="qr">
      <svg
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label="The link as a QR code"
        shapeRendering="crispEdges"
      >
        <rect width={size} height={size} fill="#fff" />
        <path d={squares.join('')} />
      </svg>
      {text.length > DENSE && <p className="hint">This code is dense, and scans only from close by.</p>}
    </div>
  );
}
