// The entry of a worker in the sandbox. It loads the plug-ins, and then serves as any other worker does.
import { addPlugin } from '../../../sim/auth/plugins/load.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import type { OnCheck } from '../../../sim/features/conformance/index.ts';
import type { PluginSource } from '../plugins.ts';
import { checkPlugin, type Checked, type LoadPlugin } from './check-plugin.ts';
import { serve, servicesWith, type OrdinaryServices } from './services.ts';

export type Services = OrdinaryServices & {
  editor: { check: (plugin: PluginSource, onCheck: OnCheck) => Promise<Checked> };
};

export interface SandboxStart {
  service: keyof Services;
  plugins: PluginSource[];
}

/** The plug-in's name, and what it is doing in the words of a message. */
type Call = [plugin: string, what: string] | null;

/** How often a benchmark tells the watchdog that it is not stuck. */
const BENCH_REPORT_MS = 1000;

function start({ data: { service, plugins }, ports: [port, watchdog] }: MessageEvent<SandboxStart>): void {
  // It is bound before any plug-in can replace it.
  const post = watchdog!.postMessage.bind(watchdog);
  let current: Call = null;
  let reportedMs = 0;
  const tell = (call: Call) => post((current = call));

  /** A benchmark must not time the messages to the watchdog, so it reports only now and then, as it reads the clock. */
  function benchNowMs(): number {
    if (performance.now() > reportedMs + BENCH_REPORT_MS) {
      reportedMs = performance.now();
      tell(null);
    }
    return performance.now();
  }

  // The callback of a timer that a plug-in sets is watched as its other calls are.
  for (const key of ['setTimeout', 'setInterval'] as const) {
    const set = globalThis[key].bind(globalThis) as (...args: unknown[]) => number;
    const watched = (callback: (...args: unknown[]) => void, ...rest: unknown[]) => {
      if (!current) return set(callback, ...rest);
      const [name] = current;
      return set(
        (...args: unknown[]) => {
          const outer = current;
          tell([name, `a timer of the plug-in ${name}`]);
          try {
            callback(...args);
          } finally {
            tell(outer);
          }
        },
        ...rest,
      );
    };
    Object.assign(globalThis, { [key]: watched });
  }

  const load: LoadPlugin = async ({ name, source }, onFault) => {
    function guarded<T>(what: string, call: () => T): T {
      if (service === 'suites') {
        if (current?.[0] !== name) tell([name, `the plug-in ${name}`]);
        return call();
      }
      const outer = current;
      tell([name, what.startsWith('the plug-in') ? what : `${what} of ${name}`]);
      try {
        return call();
      } catch (error) {
        onFault?.(error);
        throw error;
      } finally {
        tell(outer);
      }
    }
    tell([name, `loading the plug-in ${name}`]);
    try {
      const text = `${source}\n//# sourceURL=sigscope-plug-in`;
      const url = `data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`;
      return await addPlugin((await import(/* @vite-ignore */ url)) as object, guarded);
    } finally {
      tell(null);
    }
  };

  async function open(): Promise<object> {
    for (const plugin of plugins)
      await load(plugin).catch((error: unknown) => {
        postMessage({ plugin: plugin.name, fault: `the plug-in ${plugin.name}: ${messageOf(error)}` });
        // The page now ends this worker.
        return new Promise(() => undefined);
      });
    if (service === 'editor')
      return { check: (plugin: PluginSource, onCheck: OnCheck) => checkPlugin(plugin, load, onCheck) };
    return servicesWith(benchNowMs)[service]();
  }

  serve(open(), port);
}

addEventListener('message', start, { once: true });
