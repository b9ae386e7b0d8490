import { Plus, Trash2 } from "lucide-react";
import { Outlet, useNavigate, useOutletContext, useParams } from "react-router";
import { about, api, http, slowly } from "@/api/client";
import type { Dataset } from "@/api/schema";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { bytes, plural } from "@/format/numbers";
import { ButtonLink } from "@/ui/Button";
import { Dialog, DialogButton } from "@/ui/Dialog";
import { Loaded } from "@/ui/feedback";
import { When } from "@/ui/marks";
import { Page, Tabs } from "@/ui/Page";
import { DatasetBadges } from "./DatasetBadges";

/** The dataset of the page, for its tabs. */
export const useDataset = useOutletContext<Dataset>;

export function DatasetPage() {
  const { name = "" } = useParams();
  const { mayWrite, mayChange } = useCaller();
  const query = api.useQuery("get", "/api/v1/datasets/{dataset}", about({ dataset: name }), slowly);
  return (
    <Loaded query={query}>
      {(dataset) => (
        <Page
          title={name}
          trail={[["Datasets", "/datasets"]]}
          badges={<DatasetBadges dataset={dataset} />}
          summary={
            <p>
              {plural(dataset.labels.length, "label")} ·{" "}
              {plural(dataset.sweeps?.length ?? 0, "sweep")} · {dataset.owner},{" "}
              <When time={dataset.added_at} />
            </p>
          }
          actions={
            <>
              {mayWrite && (
                <ButtonLink icon={Plus} to={to.newSweep({ dataset: name })}>
                  New sweep on it
                </ButtonLink>
              )}
              {mayChange(dataset) && <RemoveButton dataset={dataset} />}
            </>
          }
        >
          <Tabs
            tabs={{ Leaderboard: to.dataset(name), Description: `${to.dataset(name)}/description` }}
          />
          <Outlet context={dataset} />
        </Page>
      )}
    </Loaded>
  );
}

function RemoveButton({ dataset: { name, own_bytes = 0 } }: { dataset: Dataset }) {
  const navigate = useNavigate();
  const remove = async () => {
    await http.DELETE("/api/v1/datasets/{dataset}", about({ dataset: name }));
    await navigate("/datasets");
  };
  return (
    <DialogButton icon={Trash2} label="Remove" look="icon">
      <Dialog title="Remove this dataset?" action="Remove for good" danger onSubmit={remove}>
        <p>
          <strong>{name}</strong> goes, with the features made from it, which frees{" "}
          {bytes(own_bytes)}. Its sweeps keep their scores, but their dialogues can no longer be
          read.
        </p>
      </Dialog>
    </DialogButton>
  );
}
