// Calls the server. schema.d.ts is made from tools/server/openapi.json when the sources are linted.
import createClient from "openapi-fetch";

import { capitalised } from "../design/format.ts";
import type { components, paths } from "./schema.d.ts";

export type Api = components["schemas"];

const patience = 20_000; // Milliseconds.

export const api = createClient<paths>();

/** For calls that answer at once, so that a server that hangs is reported like one that is gone. */
export const promptly = () => ({ signal: AbortSignal.timeout(patience) });

/** Fires "ended" when the server no longer knows the user. */
export const sessionEvents = new EventTarget();

interface Reply<Data> {
  data?: Data;
  error?: Partial<Api["Error"]>;
  response: Response;
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The program's messages are written for a terminal. One that opens with a file's name keeps it. */
function asSentence(message: string): string {
  return message.replace(/^[a-z]+ /, capitalised).replace(/[^.?]$/, "$&.");
}

/** The body of a reply. Any failure is an error whose message is meant for the user. */
export async function bodyOf<Data>(call: Promise<Reply<Data>>): Promise<Data> {
  const { data, error, response } = await call.catch((cause: unknown) => {
    throw new Error("The server does not answer. Check that Clotscan is running.", { cause });
  });
  if (response.ok) return data as Data;
  if (response.status === 401) sessionEvents.dispatchEvent(new Event("ended"));
  const message = error?.error ?? `The server answered with status ${String(response.status)}.`;
  throw new Refusal(asSentence(message), response.status);
}

/** The options of a call whose path holds an ID. */
export const withId = (id: number) => ({ params: { path: { id } } });

/** The options of a call that sends a file. */
export const fileCall = (file: File) => ({
  params: { query: { name: file.name } },
  headers: { "Content-Type": "application/octet-stream" },
  body: "",
  bodySerializer: () => file,
});
