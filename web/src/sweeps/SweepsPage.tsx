import { useView } from "@/app/view";
import { MarkedJobs } from "@/job/MarkedJobs";
import { Page } from "@/ui/Page";
import { SweepList } from "./SweepList";

export function SweepsPage() {
  const tag = useView().text("tag");
  return (
    <Page
      title="Sweeps"
      summary="Of every project that you see. Tick several to report them together."
    >
      <SweepList />
      {tag && <MarkedJobs title="Jobs with this tag" filter={{ tag }} />}
    </Page>
  );
}
