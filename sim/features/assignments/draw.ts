// Everything that differs between students is a keyed hash of the lecturer's secret and the student's id. So a link
// tells nothing of the secret, or of any other value that follows from it.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export class Draws {
  constructor(
    private readonly secret: string,
    private readonly scope: (string | number)[],
  ) {}

  within(...scope: (string | number)[]): Draws {
    return new Draws(this.secret, [...this.scope, ...scope]);
  }

  /** 256 bits, in hexadecimal. */
  hex(purpose: string | number): string {
    const address = utf8ToBytes(JSON.stringify([...this.scope, purpose]));
    return bytesToHex(hmac(sha256, hexToBytes(this.secret), address));
  }

  /** A whole number from 0 up to, but not including, `count`. */
  below(count: number, purpose: string | number): number {
    return parseInt(this.hex(purpose).slice(0, 13), 16) % count;
  }

  shuffled<Item>(items: readonly Item[], purpose: string): Item[] {
    const order = this.within(purpose);
    return items
      .map((item, i) => ({ item, rank: order.hex(i) }))
      .sort((a, b) => (a.rank < b.rank ? -1 : 1))
      .map(({ item }) => item);
  }
}
