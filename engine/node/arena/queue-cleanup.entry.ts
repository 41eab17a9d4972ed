// An exiting process cannot wait for the network, but it can wait for this one. The URL may hold a password, so it comes on stdin.
import { text } from 'node:stream/consumers';
import { connectToQueue, removeArena } from './queue-server.ts';

const { connection } = await connectToQueue(await text(process.stdin), 0);
await removeArena(connection, process.argv[2]!);
process.exit();
