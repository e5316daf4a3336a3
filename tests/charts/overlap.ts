/** The corners of a text's box, which is as high as its font and may be turned. */
function cornersOf(shape, medium) {
  const { text, at, size, anchor, turn = 0 } = shape;
  const width = medium.textWidth(text, shape);
  const start = -width * ({ middle: 0.5, end: 1 }[anchor] ?? 0);
  const [cosine, sine] = [Math.cos, Math.sin].map((of) => of((turn * Math.PI) / 180));
  return [
    [start, -size / 2],
    [start + width, -size / 2],
    [start + width, size / 2],
    [start, size / 2],
  ].map(([x, y]) => [at[0] + x * cosine + y * sine, at[1] - x * sine + y * cosine]);
}

const SLACK = 0.1;

/** Two rectangles are apart if the second lies wholly beyond one side of the first, or the other way round. */
function liesBeyondASide(first, second) {
  return first.some(([x0, y0], i) => {
    const [x1, y1] = first[(i + 1) % 4];
    const length = Math.hypot(x1 - x0, y1 - y0);
    return second.every(([x, y]) => ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / length < SLACK);
  });
}

/** Describes each label that overlaps another or leaves the drawing, and each path with a coordinate that is no number. */
export function faultsOf(shapes, medium, height) {
  const labels = shapes
    .filter(({ text }) => text)
    .map((shape) => ({ text: shape.text, corners: cornersOf(shape, medium) }));
  const isInside = ([x, y]) => x > -SLACK && x < medium.width + SLACK && y > -SLACK && y < height + SLACK;
  const overlap = (a, b) => !liesBeyondASide(a.corners, b.corners) && !liesBeyondASide(b.corners, a.corners);
  return [
    ...shapes.filter(({ d }) => /NaN|Infinity/.test(d)).map(({ d }) => `bad path ${d}`),
    ...labels
      .filter(({ corners }) => !corners.every(isInside))
      .map(({ text, corners }) => `“${text}” is outside, at ${corners[0]}`),
    ...labels.flatMap((a, i) =>
      labels
        .slice(i + 1)
        .flatMap((b) => (overlap(a, b) ? `“${a.text}” overlaps “${b.text}” at ${a.corners[0]}` : [])),
    ),
  ];
}
