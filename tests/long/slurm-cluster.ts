// A private one-node Slurm with its own munge, on loopback and free ports. It needs root.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

export const HAS_SLURM = process.getuid?.() === 0 && spawnSync('slurmctld', ['-V']).status === 0;

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export async function startSlurm(maxArraySize) {
  // The daemons listen on the address of the host's name.
  const { address } = await lookup(hostname(), 4);
  if (!address.startsWith('127.')) throw new Error(`${hostname()} must resolve to loopback, not ${address}`);
  const host = hostname().split('.')[0];
  const home = mkdtempSync(join(tmpdir(), 'slurm-'));
  chmodSync(home, 0o755);
  const at = (name) => join(home, name);
  const [controllerPort, nodePort] = await freePorts(2);
  writeFileSync(at('key'), randomBytes(128), { mode: 0o600 });
  writeFileSync(
    at('slurm.conf'),
    `ClusterName=test
SlurmctldHost=${host}(${address})
SlurmctldPort=${controllerPort}
SlurmdPort=${nodePort}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=${at('socket')}
StateSaveLocation=${at('state')}
SlurmdSpoolDir=${at('spool')}
SlurmctldPidFile=${at('slurmctld.pid')}
SlurmdPidFile=${at('slurmd.pid')}
SlurmctldLogFile=${at('slurmctld.log')}
SlurmdLogFile=${at('slurmd.log')}
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=${maxArraySize}
NodeName=${host} NodeAddr=${address} CPUs=2
PartitionName=usual Nodes=ALL Default=YES
PartitionName=other Nodes=ALL
`,
  );
  const env = { ...process.env, SLURM_CONF: at('slurm.conf') };
  const ask = (program, ...args) => spawnSync(program, args, { env, encoding: 'utf8' }).stdout.trim();
  const daemons = [];
  const start = (program, ...args) => {
    const daemon = spawn(program, args, { env, stdio: 'ignore' });
    daemons.unshift({ daemon, ended: once(daemon, 'exit') });
  };
  async function stop() {
    for (const { daemon, ended } of daemons) {
      daemon.kill();
      await ended;
    }
    rmSync(home, { recursive: true, force: true });
  }
  const patience = { timeout: 120_000, interval: 200 };
  try {
    const files = ['socket', 'key-file', 'pid-file', 'seed-file'].map(
      (name) => `--${name}=${at(name.split('-')[0])}`,
    );
    start('munged', '--foreground', ...files);
    await vi.waitUntil(() => existsSync(at('socket')), patience);
    start('slurmctld', '-D');
    start('slurmd', '-D');
    await vi.waitUntil(() => ask('sinfo', '--noheader', '--format=%t') === 'idle', patience);
  } catch (error) {
    await stop();
    throw error;
  }
  return { env, ask, stop };
}
