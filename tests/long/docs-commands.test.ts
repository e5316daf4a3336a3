// Runs the commands in the README and the manual as they stand there, each page's in a folder of its own.
import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { COMMAND, workspace } from '../cli/command.ts';
import { STATION } from '../formats/scl-builders.ts';

const ROOT = new URL('../../', import.meta.url);

/** These need a cluster's own partitions, a package that is not installed, or minutes. Other tests run their like. */
const ONLY_FLAGS = /--slurm|--no-browser|sigscope bench/;

/** Makes the files that the reader is taken to have. */
const READERS_OWN = {
  '.pcap': ({ sigscope }, name) =>
    sigscope('run', 'substation', '--schemes', 'none', '--set', 'durationS=0.3', '--pcap', name),
  '.zip': ({ write }, name) => write(name, zipSync({})),
  '.scd': ({ write }, name) => write(name, STATION),
  '.sigscope': ({ path }, name) => copyFileSync(new URL('tests/share/version-1.sigscope', ROOT), path(name)),
};

const pages = [
  'README.md',
  ...readdirSync(new URL('docs', ROOT), { recursive: true }).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith('.md'))
  .map((name) => {
    const text = readFileSync(new URL(name, ROOT), 'utf8').replaceAll('\\\n', '');
    return { name, text, commands: text.match(/(?<=^ *)npx sigscope .+$/gm) ?? [] };
  });

test.each(pages.filter(({ commands }) => commands.length > 0))(
  'the commands in $name work',
  async ({ text, commands }) => {
    const folder = workspace();
    symlinkSync(new URL('examples', ROOT), folder.path('examples'));
    for (const [, name, content] of text.matchAll(/```\w+ title="(.+?)"\n(.*?)```/gs))
      folder.write(name, content);
    for (const command of commands) {
      if (ONLY_FLAGS.test(command)) {
        const help = folder.sigscope(command.split(' ')[2], '--help').stdout;
        for (const flag of command.split(/#|&&/)[0].match(/(?<= )--[a-z0-9-]+/g) ?? [])
          expect(help, command).toContain(`${flag} `);
        continue;
      }
      for (const [name, extension] of command.matchAll(
        /(?<!--pcap )(?<= )[\w-]+(\.pcap|\.scd|\.sigscope|\.zip)\b/g,
      ))
        READERS_OWN[extension](folder, name);
      const script = `npx() { shift; "$NODE" "$SIGSCOPE" "$@"; }; ${command}`;
      const env = { ...process.env, NODE: process.execPath, SIGSCOPE: COMMAND };
      const { stdout } = await promisify(execFile)('sh', ['-c', script], {
        cwd: folder.path(''),
        env,
        maxBuffer: 1 << 26,
      });
      expect(stdout, command).not.toBe('');
    }
  },
);

test.each(pages)('the links in $name lead somewhere', ({ name, text }) => {
  for (const [, path, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const url = new URL(path, new URL(name, ROOT));
    expect(existsSync(url), path).toBe(true);
    if (!anchor) continue;
    const target = readFileSync(url, 'utf8');
    const anchors = [...target.matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
    expect(anchors, path).toContain(anchor);
  }
});
