import { Link } from "react-router";
import { api } from "@/api/client";
import type { Project } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { Empty, Loaded } from "@/ui/feedback";
import { When } from "@/ui/marks";
import { Card, Page } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";
import { AccessButton, describeAccess } from "./access";

const columns: Column<Project>[] = [
  {
    id: "name",
    header: "Project",
    value: ({ name }) => name,
    cell: ({ name }) => <Link to={to.project(name)}>{name}</Link>,
  },
  { id: "Access", look: "wrap", cell: describeAccess },
  { id: "sweeps", header: "Sweeps", look: "number", value: ({ sweeps }) => sweeps },
  { id: "active", header: "Active", look: "number", value: ({ active }) => active },
  {
    id: "latest",
    header: "Latest sweep",
    look: "number",
    value: ({ submitted_at }) => submitted_at,
    cell: ({ submitted_at }) => <When time={submitted_at} />,
  },
];

export function ProjectsPage() {
  const projects = api.useQuery("get", "/api/v1/projects");
  return (
    <Page
      title="Projects"
      summary="A project begins with the first sweep that names it."
      actions={useCaller().isAdmin && <AccessButton />}
    >
      <Card title="All projects" flush>
        <Loaded query={projects}>
          {(rows) => (
            <Table
              label="Projects"
              rows={rows}
              columns={columns}
              rowKey={({ name }) => name}
              sortedBy="browser"
              defaultSort="-latest"
              empty={<Empty title="No projects yet" />}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
