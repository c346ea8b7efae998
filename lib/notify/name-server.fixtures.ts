import { createSocket } from 'node:dgram';
import { once } from 'node:events';

const HEADER_BYTES = 12;
const TYPE_A = 1;
/** Points to the question's name, and says: type A, class IN, kept for no time, four bytes long. */
const RECORD_HEAD = [0xc0, HEADER_BYTES, 0, TYPE_A, 0, 1, 0, 0, 0, 0, 0, 4];

/** DNS on loopback. A name has one IPv4 address or none, and one that is not listed is never answered. */
export async function startNameServer(names: Record<string, string | null>) {
  const socket = createSocket('udp4').on('message', (query, from) => {
    const labels: string[] = [];
    let at = HEADER_BYTES;
    for (; query.readUInt8(at) > 0; at += query.readUInt8(at) + 1) {
      labels.push(query.toString('ascii', at + 1, at + 1 + query.readUInt8(at)));
    }
    const address = names[labels.join('.').toLowerCase()];
    if (address === undefined) return;
    const record = address && query.readUInt16BE(at + 1) === TYPE_A ? address.split('.').map(Number) : null;
    const header = [...query.subarray(0, 2), 0x81, 0x80, 0, 1, 0, record ? 1 : 0, 0, 0, 0, 0];
    const question = query.subarray(HEADER_BYTES, at + 5);
    const reply = [...header, ...question, ...(record ? [...RECORD_HEAD, ...record] : [])];
    socket.send(Buffer.from(reply), from.port, from.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${socket.address().port}`, stop: () => void socket.close() };
}
