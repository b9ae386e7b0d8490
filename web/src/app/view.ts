import { useNavigate, useSearchParams } from "react-router";

type Changes = Record<
  string,
  string | number | boolean | readonly (string | number)[] | null | undefined
>;

export function withChanges(search: string, changes: Changes): string {
  const params = new URLSearchParams(search);
  for (const [name, values] of Object.entries(changes)) {
    params.delete(name);
    for (const value of [values ?? []].flat().filter((value) => value !== "" && value !== false)) {
      params.append(name, String(value));
    }
  }
  return `?${params.toString()}`;
}

/** Filters, sorting and selections live in the address, so that every view has a link. */
export function useView() {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const set = (changes: Changes) => {
    // The address itself is read, since two changes may come between two renders.
    const search = withChanges(location.search, changes);
    void navigate({ search }, { replace: true, preventScrollReset: true });
  };
  return {
    text: (name: string) => params.get(name) ?? undefined,
    list: (name: string) => params.getAll(name),
    flag: (name: string) => params.has(name) || undefined,
    ids: (name: string) => [...new Set(params.getAll(name).map(Number))].filter(Number.isInteger),
    choice: <T extends string>(name: string, choices: readonly T[]) =>
      choices.find((choice) => choice === params.get(name)),
    page: Math.max(Number.parseInt(params.get("page") ?? "") || 1, 1),
    set,
    /** For changes after which the page that one was on means nothing. */
    filter: (changes: Changes) => set({ ...changes, page: null }),
  };
}

export function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
