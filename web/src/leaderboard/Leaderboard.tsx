import { Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Leaderboard as Board, Standing } from "@/api/schema";
import { to } from "@/app/links";
import { useView } from "@/app/view";
import { plural } from "@/format/numbers";
import { jobStates } from "@/sweep/progress";
import { Button, ButtonLink } from "@/ui/Button";
import { type Answer, Empty, Loaded } from "@/ui/feedback";
import { ChoiceFilter, FlagFilter, TextFilter } from "@/ui/filters";
import { splitList } from "@/ui/inputs";
import { Card } from "@/ui/Page";
import { Pager } from "@/ui/Pager";
import { type Column, pickColumn, Table } from "@/ui/Table";
import { metricColumns, seedsColumn, settingColumns } from "./columns";
import { pageSize, readConditions, usePicks } from "./query";

interface LeaderboardProps {
  board: Answer<Board>;
  /** The columns that say whose row it is. */
  naming: Column<Standing>[];
  filters: ReactNode;
}

/** Configs with their seeds grouped. Test scores are shown, but nothing is ranked by them. */
export function Leaderboard({ board, naming, filters }: LeaderboardProps) {
  const picks = usePicks();
  const view = useView();
  const showsAll = view.flag("metrics") === true;
  const where = view.text("where") ?? "";
  const pick = pickColumn<Standing>(
    ({ jobs }) => `the config of job ${jobs[0]?.id ?? 0}`,
    picks.has,
    picks.toggle,
  );
  return (
    <Card
      title="Leaderboard"
      hint={board.data && plural(board.data.total, "config")}
      flush
      actions={
        <>
          {picks.jobs.length > 0 && (
            <>
              <ButtonLink icon={Columns2} tone="primary" to={to.compare(picks.jobs)}>
                Compare {picks.jobs.length}
              </ButtonLink>
              <Button onClick={picks.clear}>Clear</Button>
            </>
          )}
          <FlagFilter name="metrics" label="All metrics" />
          <FlagFilter name="starred" label="Starred" />
          {filters}
          <ChoiceFilter name="state" label="State" options={jobStates} />
          <TextFilter
            isInvalid={readConditions(where).length < splitList(where).length}
            name="where"
            label="Where, as lr<1e-4"
          />
        </>
      }
    >
      <Loaded query={board}>
        {(loaded) => (
          <>
            <Table
              label="Leaderboard"
              rows={loaded.rows}
              rowKey={({ sweep, config }) => `${sweep}:${config}`}
              columns={[
                pick,
                ...naming,
                ...metricColumns(loaded, showsAll),
                seedsColumn,
                ...settingColumns(loaded.searched),
              ]}
              sortedBy="server"
              defaultSort={
                (loaded.objective.goal === "maximize" ? "-" : "") + loaded.objective.metric
              }
              isMarked={picks.has}
              empty={<Empty title="No configs to show" />}
            />
            <Pager size={pageSize} total={loaded.total} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
