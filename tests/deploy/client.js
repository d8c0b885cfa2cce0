// An HTTP client that, unlike fetch, can trust a test's certificate and set any header.
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';

/**
 * @typedef {{ status: number, headers: Headers, json: any, text: string, bytes: Buffer }} Reply
 * @typedef {(method: string, path: string, body?: any, headers?: object) => Promise<Reply>} Client
 */

/** @param {any} body Bytes, a form, or a value for JSON. */
async function encode(body) {
  const asIs = body === undefined || body instanceof Uint8Array || body instanceof FormData;
  const encoded = new Response(asIs ? body : JSON.stringify(body));
  return { bytes: Buffer.from(await encoded.arrayBuffer()), type: encoded.headers };
}

/**
 * @param {string} base The dashboard's address, from which paths start.
 * @param {{ token?: string, ca?: Buffer }} [options]
 * @returns {Client}
 */
export function clientOf(base, { token, ca } = {}) {
  const authorization = token ? { Authorization: `Bearer ${token}` } : {};
  return async (method, path, body, extra) => {
    const url = new URL(path, base);
    const sent = await encode(body);
    const headers = { ...Object.fromEntries(sent.type), ...authorization, ...extra };
    const response = await new Promise((resolve, reject) => (ca ? https : http)
      .request(url, { method, headers, ca, servername: '', agent: false }, resolve)
      .on('error', reject)
      .end(sent.bytes));
    const bytes = await buffer(response);
    const text = bytes.toString();
    const isJson = response.headers['content-type']?.startsWith('application/json');
    return {
      status: response.statusCode,
      headers: new Headers(response.headers),
      json: isJson ? JSON.parse(text) : undefined,
      text,
      bytes,
    };
  };
}
