// The topics that are not schemes.

/** The example for this topic is signed with plain RSA. */
export const MONTGOMERY = 'montgomery';

/** The example for this topic is a GOOSE trip, which RA signs in the short form. */
export const TEMPLATE = 'template';
