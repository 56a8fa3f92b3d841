import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { causesOf, jumpbench } from '../support/cli';
import { lab, linuxHost } from '../support/lab';

describe.skipIf(!lab)('a fleet', () => {
  test('its silent hosts are all waited for together, and each live one’s result is told as it arrives', async () => {
    const counts = { open: 0, most: 0 };
    const server = createServer((socket) => {
      counts.most = Math.max(counts.most, ++counts.open);
      socket
        .on('error', () => {})
        .on('close', () => counts.open--)
        .resume();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const silent = Array.from({ length: 20 }, (_, i) => `ssh://silent${i}.lab:${server.address().port}`);
    const hosts = [linuxHost(2), ...silent, linuxHost(3)].flatMap((host) => ['--host', host]);

    const { json, stderr } = await jumpbench([
      'probe',
      'host',
      '--json',
      '--parallel',
      '2',
      '--timeout',
      '20',
      ...hosts,
    ]);
    expect(causesOf(json)).toEqual(Object.fromEntries(silent.map((host) => [host, 'connect-timeout'])));
    expect(counts.most).toBe(20);
    for (const host of [linuxHost(2), linuxHost(3)])
      expect(stderr).toContain(`${host}: Done, with no problem of its own`);
  });

  test('the number of hosts at once must be one that the jump box can bear', async () => {
    const { code, stderr } = await jumpbench(['probe', 'host', '--parallel', '500']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('a whole number from 1 to 128')]);
  });
});
