/** What another referee starts in place of a bot. It only copies, to and from botreel, which runs the real one. */

import { closeSync } from 'node:fs';
import { connect } from 'node:net';

const socket = connect({ path: decodeURIComponent(process.argv.at(-1)!), allowHalfOpen: true });
process.stdin.pipe(socket);
socket.pipe(process.stdout);
// The bot has ended, but the question that it will fail to answer is still to be recorded.
socket.on('end', () => closeSync(1));
for (const stream of [socket, process.stdout]) stream.on('error', () => process.exit());
