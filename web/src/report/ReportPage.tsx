import { useView } from "@/app/view";
import { Page } from "@/ui/Page";
import { Reports } from "./Reports";

export function ReportPage() {
  return (
    <Page
      title="Joint report"
      trail={[["Sweeps", "/sweeps"]]}
      summary="Sweeps on the same data and metric share a baseline and a correction."
    >
      <Reports sweeps={useView().ids("sweep")} />
    </Page>
  );
}
