export interface Reply {
  status?: number;
  type: string;
  body: string | Uint8Array | AsyncIterable<Uint8Array>;
}

export function plainText(body: string): Reply {
  return { type: 'text/plain; charset=utf-8', body };
}

export function refusal(status: number, body: string): Reply {
  return { ...plainText(body), status };
}
