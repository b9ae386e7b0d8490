import { type ReactNode, useState } from "react";
import { Words } from "@/ui/marks";
import { type OpenApi, partsOf, resolved, type Schema, typeOf } from "./openapi";

function fieldsOf(document: OpenApi, reference: Schema) {
  const schema = resolved(document, reference);
  const own = Object.entries(schema.properties ?? {}).map(([name, field]) => ({
    name,
    schema: field,
    isOptional: !schema.required?.includes(name),
  }));
  const inner: typeof own = partsOf(schema).flatMap((part) => fieldsOf(document, part));
  return [...own, ...inner];
}

interface ShapeProps {
  document: OpenApi;
  name: string;
  schema: Schema;
  isOptional?: boolean;
  remark?: ReactNode;
}

/** A name and its type. Its fields are made only once it is opened, as schemas may be circular. */
export function Shape({ document, name, schema, isOptional, remark }: ShapeProps) {
  const [isOpen, setOpen] = useState(false);
  const fields = fieldsOf(document, schema);
  const { description, default: usual } = resolved(document, schema);
  const line = (
    <>
      <code>
        <strong>
          {name}
          {isOptional && "?"}
        </strong>{" "}
        <span className="type">
          {typeOf(fields.length > 0 ? schema : resolved(document, schema))}
        </span>
      </code>{" "}
      <span className="muted">
        {remark} <Words text={description} />{" "}
        {usual !== undefined && `Default: ${JSON.stringify(usual)}.`}
      </span>
    </>
  );
  if (fields.length === 0) {
    return <div className="shape">{line}</div>;
  }
  return (
    <details className="shape" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{line}</summary>
      {isOpen && fields.map((field, index) => <Shape key={index} document={document} {...field} />)}
    </details>
  );
}
