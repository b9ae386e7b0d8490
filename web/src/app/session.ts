import { createContext, use } from "react";
import { http } from "@/api/client";
import type { Caller } from "@/api/schema";

export const CallerContext = createContext<Caller>({ name: "", role: "viewer" });

/** Who is signed in. It only serves to hide what the scheduler would refuse them. */
export function useCaller() {
  const caller = use(CallerContext);
  const isAdmin = caller.role === "admin";
  const mayWrite = caller.role !== "viewer";
  return {
    ...caller,
    isAdmin,
    mayWrite,
    mayChange: ({ owner }: { owner?: string | null }) =>
      isAdmin || (mayWrite && owner === caller.name),
  };
}

/** Trades a token, or a link with one, for a cookie that scripts cannot read. */
export async function signIn(secret: string) {
  await http.POST("/api/v1/session", { body: { token: secret.replace(/.*#token=/, "").trim() } });
}

/** Loads the page afresh, so that nothing of this user's stays in memory. */
export async function signOut() {
  await http.DELETE("/api/v1/session");
  location.assign("/");
}

/** Signs in with the token in the address, if there is one, and returns what went wrong. */
export async function followSignInLink(): Promise<unknown> {
  const { hash, pathname, search } = location;
  if (hash.startsWith("#token=")) {
    history.replaceState(null, "", pathname + search);
    return signIn(hash).catch((error: unknown) => error);
  }
}
