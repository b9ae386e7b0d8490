import { sumBy } from "es-toolkit";
import { Upload } from "lucide-react";
import { Link } from "react-router";
import { api } from "@/api/client";
import type { Dataset } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { metricName } from "@/format/metrics";
import { count } from "@/format/numbers";
import { DialogButton } from "@/ui/Dialog";
import { Empty, Loaded } from "@/ui/feedback";
import { When } from "@/ui/marks";
import { Card, Page } from "@/ui/Page";
import { type Column, Table } from "@/ui/Table";
import { DatasetBadges } from "./DatasetBadges";
import { UploadDialog } from "./UploadDialog";

function total(what: "dialogues" | "utterances", header: string): Column<Dataset> {
  const value = ({ splits }: Dataset) => sumBy(Object.values(splits), (split) => split[what]);
  return { id: what, header, look: "number", value, cell: (dataset) => count(value(dataset)) };
}

const columns: Column<Dataset>[] = [
  {
    id: "name",
    header: "Dataset",
    value: ({ name }) => name,
    cell: (dataset) => (
      <div className="row tight">
        <Link to={to.dataset(dataset.name)}>{dataset.name}</Link>
        <DatasetBadges dataset={dataset} />
      </div>
    ),
  },
  total("dialogues", "Dialogues"),
  total("utterances", "Utterances"),
  { id: "labels", header: "Labels", look: "number", value: ({ labels }) => labels.length },
  { id: "metric", header: "Usual metric", value: ({ usual_metric }) => metricName(usual_metric) },
  { id: "owner", header: "Owner", value: ({ owner }) => owner },
  {
    id: "added",
    header: "Added",
    value: ({ added_at }) => added_at,
    cell: ({ added_at }) => <When time={added_at} />,
  },
];

const empty = (
  <Empty title="No datasets yet">
    <p>
      Upload one, or fetch a benchmark with <code>emosweep dataset fetch meld</code>.
    </p>
  </Empty>
);

export function DatasetsPage() {
  const datasets = api.useQuery("get", "/api/v1/datasets");
  const upload = (
    <DialogButton icon={Upload} label="Upload a dataset" look="primary">
      <UploadDialog />
    </DialogButton>
  );
  return (
    <Page
      title="Datasets"
      summary="Each has a leaderboard across all sweeps on it."
      actions={useCaller().mayWrite && upload}
    >
      <Card title="All datasets" flush>
        <Loaded query={datasets}>
          {(rows) => (
            <Table
              label="Datasets"
              rows={rows}
              columns={columns}
              rowKey={({ name }) => name}
              sortedBy="browser"
              defaultSort="name"
              empty={empty}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
