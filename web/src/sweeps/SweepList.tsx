import { Table2 } from "lucide-react";
import { api, slowly, smoothly } from "@/api/client";
import type { Sweep } from "@/api/schema";
import { to } from "@/app/links";
import { toggled, useView } from "@/app/view";
import { ButtonLink } from "@/ui/Button";
import { Empty, Loaded } from "@/ui/feedback";
import { AppliedFilter, ChoiceFilter, FlagFilter, TextFilter } from "@/ui/filters";
import { Card } from "@/ui/Page";
import { Pager, pageOf } from "@/ui/Pager";
import { pickColumn } from "@/ui/Table";
import { SweepTable } from "./SweepTable";

const size = 30;

export function SweepList({ project }: { project?: string }) {
  const view = useView();
  const users = api.useQuery("get", "/api/v1/users", undefined, slowly).data ?? [];
  const datasets = api.useQuery("get", "/api/v1/datasets", undefined, slowly).data ?? [];
  const { offset } = pageOf(view.page, size);
  const filters = {
    q: view.text("q"),
    tag: view.text("tag"),
    owner: view.text("owner"),
    dataset: view.text("dataset"),
    starred: view.flag("starred"),
    archived: view.flag("archived"),
  };
  // One more than a page tells whether there is another.
  const sweeps = api.useQuery(
    "get",
    "/api/v1/sweeps",
    { params: { query: { ...filters, project, offset, limit: size + 1 } } },
    smoothly,
  );
  const picked = view.ids("pick");
  const pick = pickColumn<Sweep>(
    ({ name }) => name,
    ({ id }) => picked.includes(id),
    ({ id }) => view.set({ pick: toggled(picked, id) }),
  );
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No sweep matches" />
  ) : (
    <Empty title="No sweeps yet">
      <ButtonLink to={to.newSweep({ project: project ?? "" })}>Write one</ButtonLink>
    </Empty>
  );
  return (
    <Card
      title={filters.archived ? "Archived sweeps" : "Sweeps"}
      flush
      actions={
        <>
          {picked.length > 0 && (
            <ButtonLink icon={Table2} tone="primary" to={to.report(picked)}>
              Put {picked.length} in one table
            </ButtonLink>
          )}
          <AppliedFilter name="tag" label="Tag" />
          <FlagFilter name="starred" label="Starred" />
          <FlagFilter name="archived" label="Archived" />
          <ChoiceFilter name="dataset" label="Dataset" options={datasets.map(({ name }) => name)} />
          <ChoiceFilter name="owner" label="Owner" options={users.map(({ name }) => name)} />
          <TextFilter name="q" label="Name, note or tag" />
        </>
      }
    >
      <Loaded query={sweeps}>
        {(rows) => (
          <>
            <SweepTable label="Sweeps" sweeps={rows.slice(0, size)} pick={pick} empty={empty} />
            <Pager size={size} total={offset + rows.length} atLeast />
          </>
        )}
      </Loaded>
    </Card>
  );
}
