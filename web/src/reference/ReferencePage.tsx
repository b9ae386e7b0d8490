import { groupBy } from "es-toolkit";
import { Download } from "lucide-react";
import { api, once } from "@/api/client";
import { useView } from "@/app/view";
import { Empty, Loaded } from "@/ui/feedback";
import { TextFilter } from "@/ui/filters";
import { Code } from "@/ui/marks";
import { Card, Page } from "@/ui/Page";
import { type OpenApi, routesOf } from "./openapi";
import { RouteRow } from "./RouteRow";
import "./reference.css";

const address = "/api/v1/openapi.json";

export function ReferencePage() {
  const query = api.useQuery("get", address, undefined, {
    ...once,
    select: (json) => json as unknown as OpenApi,
  });
  return (
    <Page
      title="API reference"
      summary={query.data?.info.description}
      actions={
        <>
          <TextFilter name="q" label="Find an operation" />
          <a className="button" href={address} download>
            <Download /> OpenAPI
          </a>
        </>
      }
    >
      <Card
        title="Calling it"
        hint="With a token from the Team page. The command line and this app use nothing else."
      >
        <Code
          label="Command"
          text={`curl -H "Authorization: Bearer $EMOSWEEP_TOKEN" ${location.origin}/api/v1/sweeps`}
        />
      </Card>
      <Loaded query={query}>{(document) => <Routes document={document} />}</Loaded>
    </Page>
  );
}

function Routes({ document }: { document: OpenApi }) {
  const wanted = useView().text("q")?.toLowerCase() ?? "";
  const routes = routesOf(document).filter(({ method, path, summary }) =>
    `${method} ${path} ${summary}`.toLowerCase().includes(wanted),
  );
  if (routes.length === 0) {
    return <Empty title="No operation matches" />;
  }
  const groups = Object.entries(groupBy(routes, ({ tags }) => tags?.[0] ?? "Other"));
  return groups
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([tag, group]) => (
      <Card key={tag} title={tag} flush>
        {group.map((route) => (
          <RouteRow key={route.operationId} document={document} route={route} />
        ))}
      </Card>
    ));
}
