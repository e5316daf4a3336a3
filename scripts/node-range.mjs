// Reads the range of Node versions in package.json, before any package is installed that could.

/**
 * Each alternative is written as ^MAJOR.MINOR.0 or as >=MAJOR.
 * @param {string} range
 */
const alternativesOf = (range) =>
  range.split(' || ').map((text) => {
    const [major = 0, minor = 0] = text.replace(/^\D+/, '').split('.').map(Number);
    return { major, minor, isOpenEnded: text.startsWith('>=') };
  });

/**
 * @param {string} version
 * @param {string} range
 */
export function isInRange(version, range) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return alternativesOf(range).some((least) =>
    major === least.major ? minor >= least.minor : least.isOpenEnded && major > least.major,
  );
}

/** @param {string} range */
export const rangeInWords = (range) =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(
    alternativesOf(range).map(({ major, minor, isOpenEnded }) =>
      isOpenEnded ? `${major} or later` : `${major} (from ${major}.${minor})`,
    ),
  );
