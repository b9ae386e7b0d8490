import { toggled, useView } from "@/app/view";
import { Words } from "@/ui/marks";
import { type Body, type OpenApi, resolved, type Route } from "./openapi";
import { Shape } from "./Shape";

interface Props {
  document: OpenApi;
  route: Route;
}

export function RouteRow({ document, route }: Props) {
  const view = useView();
  const open = view.list("open");
  const isOpen = open.includes(route.operationId);
  return (
    <div className="route">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => view.set({ open: toggled(open, route.operationId) })}
      >
        <code data-method={route.method}>{route.method}</code>
        <code>{route.path}</code>
        <span className="muted">
          <Words text={route.summary} />
        </span>
      </button>
      {isOpen && <Details document={document} route={route} />}
    </div>
  );
}

function Details({ document, route }: Props) {
  const { description, parameters = [], requestBody, responses, "x-roles": roles } = route;
  const shape = (name: string, body: Body) => {
    const { content = {}, description } = resolved(document, body);
    const schema = (content["application/json"] ?? Object.values(content)[0])?.schema ?? {};
    return (
      <Shape
        key={name}
        document={document}
        name={name}
        schema={schema}
        remark={
          <>
            <Words text={description} /> ({Object.keys(content).join(", ")})
          </>
        }
      />
    );
  };
  return (
    <div className="route-details">
      <p>
        <Words text={description} />{" "}
        {roles.length > 0 ? `For the roles ${roles.join(", ")}.` : "It needs no token."}
      </p>
      {(parameters.length > 0 || requestBody) && <h3>Request</h3>}
      {parameters
        .map((parameter) => resolved(document, parameter))
        .map(({ name, schema, required, description, in: place }) => (
          <Shape
            key={name}
            document={document}
            name={name}
            schema={schema}
            isOptional={!required}
            remark={
              <>
                {place !== "query" && `In the ${place}. `}
                <Words text={description} />
              </>
            }
          />
        ))}
      {requestBody && shape("body", requestBody)}
      <h3>Responses</h3>
      {Object.entries(responses).map(([status, body]) => shape(status, body))}
    </div>
  );
}
