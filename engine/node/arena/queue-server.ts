import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../../formats/errors.ts';

export const QUEUE_NAME = 'botreel';

const CONNECT_MS = 5000;
const RETRY_MS = 1000;

/** Exists for as long as an arena is waiting for its jobs. */
export function heartbeatKey(arena: string): string {
  return `${QUEUE_NAME}:arena:${arena}`;
}

export interface QueueServer {
  connection: Redis;
  /** Its URL without name or password, for messages. */
  address: string;
}

function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // With a stray / ? or # in a password, a part of it would be taken for the host and port.
  if (parsed?.host && /^rediss?:$/.test(parsed.protocol) && !/^\w+:\/\/[^/?#]*[/?#].*@/s.test(url)) {
    return `${parsed.protocol}//${parsed.host}`;
  }
  throw new InputError(
    'The queue must be a URL such as redis://host:6379 or rediss://:password@host, with the password percent-encoded.',
  );
}

/** The first connection must succeed at once. One that breaks later is tried again this many times, a second apart. */
export async function connectToQueue(url: string, retries: number): Promise<QueueServer> {
  const address = addressOf(url);
  let allowed = 0;
  let cause: unknown;
  let connection: Redis | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    connection = new Redis(url, {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: (attempt) => (attempt <= allowed ? RETRY_MS : null),
    }).on('error', (error) => (cause ??= error));
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${CONNECT_MS / 1000} s`)), CONNECT_MS);
    });
    await Promise.race([connection.connect().then(() => connection!.ping()), silence]);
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
