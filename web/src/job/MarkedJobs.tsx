import { api } from "@/api/client";
import { Card } from "@/ui/Page";
import { JobTable } from "./JobTable";

const limit = 50;

/** The jobs of any sweep that have a star or a tag. It takes no room if there are none. */
export function MarkedJobs({
  title,
  filter,
}: {
  title: string;
  filter: { starred: true } | { tag: string };
}) {
  const jobs =
    api.useQuery("get", "/api/v1/jobs", { params: { query: { ...filter, limit } } }).data ?? [];
  return (
    jobs.length > 0 && (
      <Card title={title} hint={jobs.length === limit && `The first ${limit}.`} flush>
        <JobTable label={title} jobs={jobs} />
      </Card>
    )
  );
}
