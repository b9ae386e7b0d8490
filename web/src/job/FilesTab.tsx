// What a logged run has uploaded. It is listed by MLflow's API, which our document leaves out.

import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { throwIfRefused } from "@/api/client";
import { useView, withChanges } from "@/app/view";
import { bytes } from "@/format/numbers";
import { Empty, Loaded } from "@/ui/feedback";
import { AppliedFilter } from "@/ui/filters";
import { Card } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { useJob } from "./JobPage";

const artifacts = "/api/2.0/mlflow-artifacts/artifacts";

interface Artifact {
  path: string;
  is_dir: boolean;
  file_size?: number;
}

export function FilesTab() {
  const { id } = useJob();
  const folder = useView().text("folder")?.split("/") ?? [];
  const listing = useQuery({
    queryKey: [artifacts, id, folder],
    queryFn: async () => {
      const response = await fetch(
        artifacts + withChanges("", { path: [id, ...folder].join("/") }),
      );
      await throwIfRefused(response);
      return (await response.json()) as { files?: Artifact[] };
    },
  });
  const link = ({ path, is_dir }: Artifact) =>
    is_dir ? (
      <Link to={withChanges("", { folder: [...folder, path].join("/") })}>{path}/</Link>
    ) : (
      <a
        href={`${artifacts}/${[id, ...folder, path].map(encodeURIComponent).join("/")}`}
        download={path}
      >
        {path}
      </a>
    );
  return (
    <Card title="Files" actions={<AppliedFilter name="folder" label="Folder" />} flush>
      <Loaded query={listing}>
        {({ files = [] }) => (
          <Table
            label="Files"
            rows={files}
            rowKey={({ path }) => path}
            empty={<Empty title="The run has logged no files" />}
            columns={[
              { id: "Name", cell: link },
              {
                id: "Size",
                look: "number",
                value: ({ is_dir, file_size = 0 }) => (is_dir ? "" : bytes(file_size)),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
