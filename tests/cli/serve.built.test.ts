import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { COMMAND, startServer } from './command.ts';

const { server, url } = await startServer();
afterAll(() => server.kill());
const { hostname, port } = new URL(url);
const built = (path) => new URL(`../../dist/${path}`, import.meta.url);
const INDEX = readFileSync(built('web/index.html'), 'utf8');

/** Over a bare socket, since an HTTP client would tidy the address first. */
async function answerTo(target, header = 'Accept: */*') {
  const socket = connect(Number(port), hostname);
  socket.write(`GET ${target} HTTP/1.1\r\nHost: ${hostname}\r\n${header}\r\nConnection: close\r\n\r\n`);
  const answer = await text(socket);
  return { status: Number(answer.split(' ')[1]), body: answer.slice(answer.indexOf('\r\n\r\n') + 4) };
}

test('it serves the site, on this computer only', async () => {
  expect(hostname).toBe('127.0.0.1');
  expect(await answerTo('/?from=mail')).toEqual({ status: 200, body: INDEX });
});

test('it serves nothing from beside the site, and lists no folder', async () => {
  expect(existsSync(built('node/main.js'))).toBe(true);
  const ways = ['/../', '/%2e%2e/', '/..%2f', '/..%5c', '/..\\', '/assets/../../', '//../', '/%252e%252e/'];
  for (const target of [
    ...ways.map((up) => `${up}node/main.js`),
    '/../../package.json',
    '/package.json',
    '/assets/',
    encodeURI(COMMAND),
  ])
    expect([target, await answerTo(target)]).toEqual([
      target,
      { status: 404, body: expect.not.stringMatching(/\w\w/) },
    ]);
});

test('malformed requests do not stop it', async () => {
  for (const target of [
    '/%',
    '/%c0%af',
    '/%00',
    '/index.html/x',
    '//',
    '*',
    'no slash',
    '/\0',
    `/${'a'.repeat(5000)}`,
    `/${'a'.repeat(20_000)}`,
  ])
    expect([200, 400, 404, 431]).toContain((await answerTo(target)).status);
  for (const range of ['bytes=10-5', 'bytes=--1', 'lines'])
    expect(await answerTo('/', `Range: ${range}`)).toEqual({ status: 200, body: INDEX });
});
