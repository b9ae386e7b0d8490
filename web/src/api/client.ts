import { keepPreviousData, MutationCache, QueryClient } from "@tanstack/react-query";
import createFetchClient from "openapi-fetch";
import createQueryHooks from "openapi-react-query";
import type { Failure, paths } from "./schema";

/** The scheduler's answer to a request that it did not carry out. */
export class Refusal extends Error {
  readonly status: number;
  /** The path in the sweep file, if that is what was wrong. */
  readonly field?: string;

  constructor(status: number, failure: Failure) {
    super(failure.error);
    this.status = status;
    this.field = failure.field;
  }
}

export async function throwIfRefused(response: Response) {
  if (!response.ok) {
    // A proxy answers for a scheduler that is down, and not in our form.
    const failure = (await response.json().catch(() => ({}))) as Partial<Failure>;
    const error = `the server answered with status ${response.status}`;
    throw new Refusal(response.status, { error, ...failure });
  }
}

export const http = createFetchClient<paths>();
http.use({ onResponse: ({ response }) => throwIfRefused(response) });

export const api = createQueryHooks(http);

/** What was refused is not asked for again and again. */
function every(milliseconds: number) {
  return ({ state: { error } }: { state: { error: unknown } }) =>
    error instanceof Refusal && error.status < 500 ? false : milliseconds;
}

/** For what is costly to work out, or seldom changes. */
export const slowly = { refetchInterval: every(10_000) };
/** Keeps the last answer on the screen while a filter's new one is on its way. */
export const smoothly = { placeholderData: keepPreviousData };
/** For what never changes once it has been read. */
export const once = {
  staleTime: Infinity,
  refetchInterval: false,
  meta: { frozen: true },
} as const;

/** Whatever is on the screen is read again every two seconds, and after every change. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      refetchInterval: every(2000),
      networkMode: "always",
      retry: (_, error) => !(error instanceof Refusal) || error.status >= 502,
      retryDelay: 1000,
    },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({ onSuccess: () => void refresh() }),
});

/** The `params` of a request about one sweep, job or dataset. */
export function about<Path, const Query = never>(path: Path, query?: Query) {
  return { params: { path, query } };
}

function refresh(): Promise<void> {
  return queries.invalidateQueries({ predicate: (query) => query.meta?.frozen !== true });
}

export function explain(error: unknown): string {
  if (error instanceof TypeError) {
    return "The scheduler cannot be reached.";
  }
  return error instanceof Error ? error.message : "Something went wrong.";
}

/** Sends text or a file as it is, where the client would send JSON. */
export function verbatim(body: BodyInit, type: string) {
  return { body: body as never, bodySerializer: () => body, headers: { "Content-Type": type } };
}
