export const PROJECTORS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];

/** Runs in the page: the parts that scroll, and a lesson’s bar that has outgrown its room. */
export function overflowing() {
  const parts = document.querySelectorAll(
    'html, .masthead, main, .card, .plot, .transport, .attacks-step, .lesson-bar',
  );
  return [...parts]
    .filter(
      (part) =>
        part.scrollHeight > part.clientHeight + 2 ||
        part.scrollWidth > part.clientWidth + 2 ||
        (part.matches('.lesson-bar') && part.clientHeight > 150),
    )
    .map((part) => part.className || part.tagName);
}
