import { about, api, once } from "@/api/client";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { mebibytes } from "@/format/numbers";
import { ButtonLink } from "@/ui/Button";
import { Loaded } from "@/ui/feedback";
import { Code } from "@/ui/marks";
import { Card, Facts } from "@/ui/Page";
import { useJob } from "./JobPage";

export function ProvenanceTab() {
  const { id, kind, config, memory_mib, provenance, outputs = {} } = useJob();
  const { dataset, features, encoders, build, libraries, hardware, device, precision, ranks } = {
    ...provenance,
  };
  const files = Object.entries(outputs).map(([name, digest]) => (
    <div key={name}>
      <a href={`/api/v1/files/${digest}`} download={name}>
        {name}
      </a>
    </div>
  ));
  return (
    <div className="columns">
      <div className="stack">
        <Card title="Made from">
          <Facts
            mono
            facts={{
              dataset: dataset?.name,
              "its digest": dataset?.digest,
              features,
              config,
              ...encoders,
            }}
          />
        </Card>
        <Card title="Made with">
          <Facts
            mono
            facts={{
              build,
              hardware,
              device,
              precision,
              ranks,
              "memory estimate": mebibytes(memory_mib),
              ...libraries,
            }}
          />
        </Card>
        {files.length > 0 && (
          <Card title="Outputs">
            <div className="mono">{files}</div>
          </Card>
        )}
      </div>
      {kind === "train" && <Spec job={id} />}
    </div>
  );
}

function Spec({ job }: { job: number }) {
  const spec = api.useQuery("get", "/api/v1/jobs/{job}/spec", about({ job }), once);
  const { mayWrite } = useCaller();
  return (
    <Card
      title="Run it again"
      actions={
        mayWrite &&
        spec.data && <ButtonLink to={to.draft(spec.data.file)}>Open in the form</ButtonLink>
      }
    >
      <Loaded query={spec}>{({ file }) => <Code label="Sweep file" text={file} />}</Loaded>
    </Card>
  );
}
