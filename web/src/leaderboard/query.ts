import type { Standing } from "@/api/schema";
import { toggled, useView } from "@/app/view";
import { isScore } from "@/format/metrics";
import { jobStates } from "@/sweep/progress";
import { splitList } from "@/ui/inputs";
import { pageOf } from "@/ui/Pager";
import { readSort } from "@/ui/Table";

export const pageSize = 25;

/** Scores are typed as the table shows them, in percent, and the API takes fractions. */
export function readConditions(text: string): string[] {
  return splitList(text).flatMap((condition) => {
    const [, name = "", operator = "", value = ""] =
      /^([^<>=!]+?)\s*([<>!]=|[<>=])\s*([^=\s].*)$/.exec(condition) ?? [];
    const isPercentage = isScore(name) && Number(value) > 1;
    return name ? [name + operator + (isPercentage ? String(Number(value) / 100) : value)] : [];
  });
}

/** What the address asks of a leaderboard. */
export function useLeaderboardQuery() {
  const view = useView();
  const [sort] = readSort(view.text("sort"));
  return {
    ...pageOf(view.page, pageSize),
    sort: sort?.id,
    order: sort && (sort.desc ? ("desc" as const) : ("asc" as const)),
    where: readConditions(view.text("where") ?? ""),
    variant: view.text("variant"),
    state: view.choice("state", jobStates),
    q: view.text("q"),
    starred: view.flag("starred"),
  };
}

/** The rows that are ticked, each as `job:config`, so that they outlast a change of page. */
export function usePicks() {
  const view = useView();
  const picks = view.list("pick").slice(0, 20);
  const keyOf = ({ jobs, config }: Standing) => `${jobs[0]?.id ?? 0}:${config}`;
  return {
    jobs: picks.map((pick) => Number.parseInt(pick)),
    configs: picks.map((pick) => pick.slice(pick.indexOf(":") + 1)),
    has: (row: Standing) => picks.includes(keyOf(row)),
    toggle: (row: Standing) => view.set({ pick: toggled(picks, keyOf(row)) }),
    clear: () => view.set({ pick: null }),
  };
}
