import { expose } from 'comlink';
import { loadCore, type RsaPrivateKey } from '../../../wasm/index.ts';

const sign = async (key: RsaPrivateKey, messages: Uint8Array[]) => (await loadCore()).rsa.sign(key, messages);
export type CpuSigner = typeof sign;

expose(sign);
