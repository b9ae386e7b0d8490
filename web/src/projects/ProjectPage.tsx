import { Plus } from "lucide-react";
import { useParams } from "react-router";
import { api } from "@/api/client";
import { to } from "@/app/links";
import { useCaller } from "@/app/session";
import { SweepList } from "@/sweeps/SweepList";
import { ButtonLink } from "@/ui/Button";
import { Page } from "@/ui/Page";
import { AccessButton, describeAccess } from "./access";

export function ProjectPage() {
  const { name = "" } = useParams();
  const { isAdmin, mayWrite } = useCaller();
  const project = api
    .useQuery("get", "/api/v1/projects")
    .data?.find((other) => other.name === name);
  return (
    <Page
      title={name}
      trail={[["Projects", "/projects"]]}
      summary={project && describeAccess(project)}
      actions={
        <>
          {isAdmin && project && <AccessButton project={project} />}
          {mayWrite && (
            <ButtonLink icon={Plus} to={to.newSweep({ project: name })}>
              New sweep here
            </ButtonLink>
          )}
        </>
      }
    >
      <SweepList project={name} />
    </Page>
  );
}
