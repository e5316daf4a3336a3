// Finds the text that a class could not read: too small, cut off, or printed over other text. Both functions run in the page.

/** Makes each canvas remember where it has written since it was last cleared, in its own pixels. */
export function recordCanvasText() {
  const { reset, fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.reset = function (...area) {
    this.canvas.written = [];
    reset.apply(this, area);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const { a: scale } = this.getTransform();
    this.canvas.written.push({
      text,
      size: scale * Number(/([\d.]+)px/.exec(this.font)[1]),
      left: scale * (x - ink.actualBoundingBoxLeft),
      right: scale * (x + ink.actualBoundingBoxRight),
      top: scale * (y - ink.actualBoundingBoxAscent),
      bottom: scale * (y + ink.actualBoundingBoxDescent),
    });
    fillText.call(this, text, x, y);
  };
}

export function illegibleText() {
  const SMALLEST_PX = 14;
  /** Boxes are rounded, so they may meet by this much. */
  const SLACK_PX = 1;
  /** KaTeX's copy of a formula is for screen readers. */
  const NOT_DRAWN = '.katex-mathml';
  /** Bytes that run on past their box. */
  const ABRIDGED = '.attacks-values code, .inside-narration dd, .inside-hex, .inside-edits input';
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const lines = [];

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!/[^\s\u200b]/.test(data) || !isShown(element) || element.closest(NOT_DRAWN)) continue;
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const size = Math.hypot(a, b) * parseFloat(getComputedStyle(element).fontSize);
    range.selectNode(walker.currentNode);
    // Text that ends in an ellipsis has a second box on the same line.
    const boxes = [...range.getClientRects()].filter(({ y }, i, all) => y !== all[i - 1]?.y);
    for (const { left, right, top, bottom } of boxes) {
      // A line's box is taller than its letters.
      const spare = b === 0 ? Math.max(0, bottom - top - 0.8 * size) / 2 : 0;
      lines.push({ text: data.trim(), element, size, left, right, top: top + spare, bottom: bottom - spare });
    }
  }

  const ruler = new OffscreenCanvas(1, 1).getContext('2d');
  for (const element of [...document.querySelectorAll('select, input:not([type]), [type=text]')].filter(
    isShown,
  )) {
    const { fontSize, fontWeight, fontFamily, paddingLeft, paddingRight } = getComputedStyle(element);
    const text = element.selectedOptions?.[0]?.text ?? element.value;
    const [size, { x, y, height }] = [parseFloat(fontSize), element.getBoundingClientRect()];
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const [left, middle] = [x + parseFloat(paddingLeft), y + height / 2];
    // A list keeps its right padding for its arrow.
    const right = left + ruler.measureText(text).width + (element.options ? parseFloat(paddingRight) : 0);
    lines.push({ text, element, size, left, right, top: middle - size / 3, bottom: middle + size / 3 });
  }

  for (const element of [...document.querySelectorAll('canvas')].filter(isShown)) {
    const { x, y } = element.getBoundingClientRect();
    for (const { left, right, top, bottom, ...label } of element.written)
      lines.push({ ...label, element, left: x + left, right: x + right, top: y + top, bottom: y + bottom });
  }

  for (const line of lines) {
    const box = line.element.closest(ABRIDGED)?.getBoundingClientRect();
    if (box)
      Object.assign(line, {
        right: Math.min(line.right, box.right),
        top: Math.min(line.top, box.bottom),
        bottom: Math.min(line.bottom, box.bottom),
      });
  }

  function isCutOff(line) {
    const leaves = ({ left, right, top, bottom }) =>
      Math.max(left - line.left, line.right - right, top - line.top, line.bottom - bottom) > SLACK_PX;
    for (let part = line.element; part; part = part.parentElement) {
      const { overflow, display } = getComputedStyle(part);
      const clips = part.matches('select') || overflow !== 'visible';
      if (clips && display !== 'contents' && leaves(part.getBoundingClientRect())) return true;
    }
    // A chart shortens a label that has no room.
    return (
      leaves(new DOMRect(0, 0, innerWidth, innerHeight)) ||
      (line.element.closest('.chart') && line.text.includes('…'))
    );
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;

  const headline = lines.find(({ element }) => element.closest('.slide-headline'));
  const faults = lines.flatMap((line, i) => [
    ...(line.size < SMALLEST_PX - 0.05 ? [`${line.size.toFixed(1)} px: ${line.text}`] : []),
    ...(line.size > headline?.size ? [`larger than the headline: ${line.text}`] : []),
    ...(isCutOff(line) ? [`cut off: ${line.text}`] : []),
    ...lines.slice(0, i).flatMap((other) => (overlap(line, other) ? `${line.text} over ${other.text}` : [])),
  ]);
  return [...new Set(faults)];
}
