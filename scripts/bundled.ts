// A Vite plug-in. Importing `FILE?bundled` gives the text of one classic script with that module and all that it
// imports, even lazily. The sandbox needs its worker in that form, since it can load nothing.
import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite';

const QUERY = '?bundled';

export const bundled = (config: InlineConfig): Plugin => ({
  name: 'bundled',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(QUERY)) return null;
    const { output } = (await build({
      ...config,
      configFile: false,
      publicDir: false,
      logLevel: 'error',
      build: {
        ...config.build,
        write: false,
        modulePreload: false,
        rolldownOptions: { input: id.slice(0, -QUERY.length), output: { format: 'iife' } },
      },
    })) as Rolldown.RolldownOutput;
    const [{ code, moduleIds }] = output;
    for (const path of moduleIds) if (!/[\0?]|node_modules/.test(path)) this.addWatchFile(path);
    return { code: `export default ${JSON.stringify(code)};`, moduleType: 'js' };
  },
});
