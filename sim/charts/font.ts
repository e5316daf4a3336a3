// Inlined, so that a page and Node load it the same way.
import dataUrl from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?url&inline';
import { decodeDataUrl } from '../../wasm/index.ts';

export const arimo = (): Uint8Array => decodeDataUrl(dataUrl);
