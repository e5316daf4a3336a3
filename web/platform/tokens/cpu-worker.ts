import { expose } from 'comlink';
import { loadCore, type Bytes, type RsaPrivateKey } from '../../../wasm/index.ts';

const sign = async (key: RsaPrivateKey, messages: Bytes[]) => (await loadCore()).rsa.sign(key, messages);
export type CpuSigner = typeof sign;

expose(sign);
