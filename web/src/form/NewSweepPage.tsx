import { useLocation } from "react-router";
import { api, once } from "@/api/client";
import { useView } from "@/app/view";
import { Loaded } from "@/ui/feedback";
import { Page } from "@/ui/Page";
import { Draft } from "./draft";
import { SweepForm } from "./SweepForm";

/** The form starts from the file in the address's fragment, from a sweep to clone, or afresh. */
export function NewSweepPage() {
  const view = useView();
  const { hash, key } = useLocation();
  const saved = new URLSearchParams(hash.slice(1)).get("file");
  const source = saved === null ? view.text("clone") : undefined;
  const clone = api.useQuery(
    "get",
    "/api/v1/sweeps/{sweep}",
    { params: { path: { sweep: source ?? "" } } },
    { ...once, gcTime: 0, enabled: source !== undefined },
  );
  const fresh = new Draft("")
    .with(["project"], view.text("project") ?? "")
    .with(["dataset"], view.text("dataset") ?? "")
    .with(["model"], "emotionic");
  return (
    <Page title="New sweep" trail={[["Sweeps", "/sweeps"]]}>
      {source === undefined ? (
        <SweepForm key={key + hash} start={saved ?? fresh.text} />
      ) : (
        <Loaded query={clone}>{({ file = "" }) => <SweepForm key={key} start={file} />}</Loaded>
      )}
    </Page>
  );
}
