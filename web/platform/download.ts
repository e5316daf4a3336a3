export function saveFile(file: File): void {
  const link = Object.assign(document.createElement('a'), {
    download: file.name,
    href: URL.createObjectURL(file),
  });
  link.click();
  // Safari reads the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const download = (name: string, type: string, text: string): void =>
  saveFile(new File([text], name, { type }));

const PAINTS = ['fill', 'stroke'];
const STYLES = [
  'fill-opacity',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linejoin',
  'font-size',
  'font-weight',
  'paint-order',
];

/** A copy that stands alone: the page's styles become attributes, and every colour plain RGB. */
export function svgText(svg: SVGSVGElement): string {
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  const rgb = (paint: string) => {
    if (paint === 'none' || paint.startsWith('url')) return paint.replaceAll('"', '');
    pixel.fillStyle = paint;
    pixel.fillRect(0, 0, 1, 1);
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join(',')})`;
  };
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('*');
  svg.querySelectorAll('*').forEach((element, i) => {
    const style = getComputedStyle(element);
    const twin = copies[i]!;
    for (const name of ['class', 'style']) twin.removeAttribute(name);
    for (const name of PAINTS) twin.setAttribute(name, rgb(style.getPropertyValue(name)));
    for (const name of STYLES) twin.setAttribute(name, style.getPropertyValue(name));
  });
  for (const passing of copy.querySelectorAll('[data-playhead]')) passing.remove();
  copy.setAttribute('font-family', 'Inter, Helvetica, Arial, sans-serif');
  copy.setAttribute('style', `background: ${rgb(getComputedStyle(svg.closest('.card')!).backgroundColor)}`);
  return new XMLSerializer().serializeToString(copy);
}
