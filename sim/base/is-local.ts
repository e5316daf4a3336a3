/** Whether a web address leads to the computer on which it is opened. */
export const isLocal = (site: string): boolean =>
  /^https?:\/\/(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])([:/]|$)/i.test(site);
