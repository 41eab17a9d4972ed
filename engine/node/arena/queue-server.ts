import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { isIP } from 'node:net';
import { InputError, messageOf } from '../../../formats/errors.ts';

const CONNECT_MS = 5000;
const RETRY_MS = 1000;
const PATIENCE_MS = 10_000;

export interface QueueServer {
  connection: Redis;
  /** Its URL without name or password, for messages. */
  address: string;
}

function parseUrl(url: string): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // With a stray / ? or # in a password, a part of it would be taken for the host and port.
  if (parsed?.host && /^rediss?:$/.test(parsed.protocol) && !/^\w+:\/\/[^/?#]*[/?#].*@/s.test(url)) {
    if (/^\d*$/.test(parsed.pathname.slice(1) + (parsed.searchParams.get('db') ?? ''))) return parsed;
    throw new InputError("The queue's database must be a number, as in redis://host/1.");
  }
  throw new InputError(
    'The queue must be a URL such as redis://host:6379 or rediss://:password@host, with the password percent-encoded.',
  );
}

/** The first connection must succeed at once. One that breaks later is tried again this many times, a second apart. */
export async function connectToQueue(url: string, retries: number): Promise<QueueServer> {
  const { protocol, host, hostname } = parseUrl(url);
  const address = `${protocol}//${host}`;
  // Hosted servers choose their certificate by this name, which Node does not send unasked. It may not be an IP address.
  const tls = isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname };
  let allowed = 0;
  let cause: unknown;
  let connection: Redis | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    connection = new Redis(url, {
      ...(protocol === 'rediss:' && { tls }),
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: (attempt) => (attempt <= allowed ? RETRY_MS : null),
    }).on('error', (error) => (cause ??= error));
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${CONNECT_MS / 1000} s`)), CONNECT_MS);
    });
    // ioredis goes on with database 0 if its own SELECT fails.
    const { db } = connection.options;
    const check = (): Promise<string> => (db ? connection!.select(db) : connection!.ping());
    await Promise.race([connection.connect().then(check), silence]);
  } catch (error) {
    connection?.disconnect();
    const reason = (messageOf(cause ?? error) || 'the connection was refused').replace(/\.$/, '');
    throw new InputError(
      `Cannot reach the queue at ${address}: ${reason}. Check the URL, and that Redis or Valkey runs there.`,
    );
  } finally {
    clearTimeout(timer);
  }
  allowed = retries;
  return { connection, address };
}

/** Waits for a command's answer, and warns if it is long in coming. A paused server keeps its connections open. */
export function awaitAnswer<T>(
  { address }: QueueServer,
  answer: Promise<T>,
  warn: (text: string) => void,
): Promise<T> {
  const text = `The queue at ${address} has not answered for ${PATIENCE_MS / 1000} seconds. Still waiting for it.`;
  const timer = setTimeout(() => warn(text), PATIENCE_MS).unref();
  return answer.finally(() => clearTimeout(timer));
}

/** A hash of each arena's terms by its id, from which a worker picks the arenas that it can serve. */
export const ARENAS_KEY = 'botreel:arenas';

/** Each arena has a queue of its own, so a worker never holds a job that it cannot play. */
export function queueName(arena: string): string {
  return `botreel-${arena}`;
}

/** Exists for as long as an arena is waiting for its jobs. */
export function heartbeatKey(arena: string): string {
  return `botreel:arena:${arena}`;
}

/** A list in which workers say why they pass an arena over. */
export function refusalsKey(arena: string): string {
  return `botreel:refusals:${arena}`;
}

/** Removes all that the server holds of an arena. */
export async function removeArena(connection: Redis, arena: string): Promise<void> {
  await connection.del(heartbeatKey(arena), refusalsKey(arena));
  // The commands below report their own failures.
  const queue = new Queue(queueName(arena), { connection, skipMetasUpdate: true }).on('error', () => {});
  try {
    await queue.obliterate({ force: true });
  } finally {
    await queue.close();
  }
  await connection.hdel(ARENAS_KEY, arena);
}
