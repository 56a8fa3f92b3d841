// A server's side of NTLMv2, by [MS-NLMP], for the account LAB\reader with the password "Password".

import { createHmac } from 'node:crypto';

const wide = (text) => Buffer.from(text, 'utf16le');
const hmac = (key, ...parts) => createHmac('md5', key).update(Buffer.concat(parts)).digest();
const passwordHash = Buffer.from('a4f49c406510bdcab6824ee7c30fd852', 'hex');
const nonce = Buffer.from('12345678');

function challengeTo(greeting) {
  const pair = (id, value) => Buffer.concat([Buffer.from([id, 0, value.length, 0]), value]);
  const now = Buffer.alloc(8);
  now.writeBigUInt64LE(10_000n * BigInt(Date.now() + 11_644_473_600_000));
  const [name, info] = [
    wide('LAB'),
    Buffer.concat([pair(2, wide('LAB')), pair(1, wide('DDC')), pair(7, now), pair(0, wide(''))]),
  ];
  const head = Buffer.alloc(56);
  head.write('NTLMSSP\0\x02');
  for (const [at, { length }, offset] of [
    [12, name, 56],
    [40, info, 56 + name.length],
  ]) {
    head.writeUInt32LE(0x10001 * length, at);
    head.writeUInt32LE(offset, at + 4);
  }
  // The client's own flags, less the OEM code page, with a domain as the target and with its details.
  head.writeUInt32LE(((greeting.readUInt32LE(12) & ~2) | 0x810000) >>> 0, 20);
  nonce.copy(head, 24);
  return Buffer.concat([head, name, info]).toString('base64');
}

/** `check` gives the answer to a request that is not signed in, and null for one that is. */
export function ntlmGate() {
  const gate = {
    failedCount: 0,
    check({ headers }) {
      const message = Buffer.from(headers.authorization?.slice(5) ?? '', 'base64');
      if (message[8] === 1) return [401, { 'WWW-Authenticate': `NTLM ${challengeTo(message)}` }, ''];
      const answer =
        message[8] === 3 && message.subarray(message.readUInt32LE(24)).subarray(0, message.readUInt16LE(20));
      if (
        answer &&
        hmac(hmac(passwordHash, wide('READERLAB')), nonce, answer.subarray(16)).equals(answer.subarray(0, 16))
      )
        return null;
      gate.failedCount += Number(Boolean(answer));
      return [401, { 'WWW-Authenticate': 'NTLM' }, ''];
    },
  };
  return gate;
}
