// The topics that are not schemes.

/** Its message is signed with plain RSA. */
export const MONTGOMERY = 'montgomery';

/** Its message is a GOOSE trip, which RA signs in the short form. */
export const TEMPLATE = 'template';
