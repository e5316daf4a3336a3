// Starts a worker inside a sandboxed frame. The frame has an origin of its own, so it has no storage and cannot reach
// the page, and its policy forbids the network. It cannot even load the site, so the page hands it the worker's code.
import { wrap, type Remote } from 'comlink';
import { z } from 'zod';
import { messageOf } from '../../../sim/base/message-of.ts';
import { plainText } from '../../../sim/base/plain-text.ts';
import type { Spawn } from '../../../sim/base/worker-pool.ts';
import { stopPlugin } from '../plugins.ts';
import type { SandboxStart } from '../workers/sandboxed.ts';

/** The limit on loading a plug-in and on each call of one of its functions, as in the command. */
const LIMIT_S = 10;

/** `plugin` is the name of the plug-in that is to blame, if that is known. */
const faultSchema = z.object({
  plugin: z.string().optional(),
  fault: z.string().overwrite((text) => plainText(text.slice(0, 1000))),
});

export const sandboxedWorkers =
  <Api>(start: SandboxStart): Spawn<Remote<Api>> =>
  (crashed) => {
    const [service, faults] = [new MessageChannel(), new MessageChannel()];
    const frame = Object.assign(document.createElement('iframe'), { inert: true });
    // A browser may give a hidden frame's process a lower priority, so this one is a transparent pixel.
    frame.style.cssText = 'position: fixed; top: 0; width: 1px; height: 1px; border: 0; color-scheme: light';
    frame.sandbox.add('allow-scripts');
    // If the page has the finer clock of cross-origin isolation, the benchmarks in the frame should have it too.
    frame.allow = 'cross-origin-isolated *';
    document.body.append(frame);
    Promise.all([import('./frame.html?raw'), import('../workers/sandboxed.ts?bundled')]).then(
      ([{ default: html }, { default: code }]) => {
        const message = { code, limitS: LIMIT_S, start };
        frame.onload = () => frame.contentWindow!.postMessage(message, '*', [service.port2, faults.port2]);
        frame.srcdoc = html;
      },
      (error: unknown) => crashed(messageOf(error)),
    );
    faults.port1.onmessage = ({ data }) => {
      const { plugin, fault } = faultSchema.safeParse(data).data ?? {};
      if (fault === undefined) return;
      if (start.plugins.some(({ name }) => name === plugin)) stopPlugin(plugin!, fault);
      crashed(fault);
    };
    return {
      api: wrap<Api>(service.port1),
      terminate() {
        frame.remove();
        for (const { port1 } of [service, faults]) port1.close();
      },
    };
  };
