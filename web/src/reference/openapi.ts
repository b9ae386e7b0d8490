// As much of OpenAPI as the reference shows.

export interface Schema {
  $ref?: string;
  title?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

export interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema: Schema;
}

export interface Body {
  $ref?: string;
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  tags?: string[];
  "x-roles": string[];
  parameters?: Parameter[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface OpenApi {
  info: { description: string };
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, unknown>>;
}

export type Route = Operation & { method: string; path: string };

export function routesOf({ paths }: OpenApi): Route[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
}

export function resolved<T extends { $ref?: string }>({ components }: OpenApi, node: T): T {
  const [section = "", name = ""] = node.$ref?.split("/").slice(2) ?? [];
  return (components[section]?.[name] as T | undefined) ?? node;
}

/** The schemas that a list, a map or a union is made of. */
export function partsOf({ items, anyOf, additionalProperties }: Schema): Schema[] {
  return anyOf ?? [items ?? additionalProperties].filter((part) => typeof part === "object");
}

/** In the notation of TypeScript. */
export function typeOf(schema: Schema): string {
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const parts = partsOf(schema).map(typeOf).join(" | ");
  if (schema.$ref) {
    return schema.$ref.replace(/.*\//, "");
  }
  if (choices) {
    return choices.map((choice) => JSON.stringify(choice)).join(" | ");
  }
  if (schema.items) {
    return parts.includes("|") ? `(${parts})[]` : `${parts}[]`;
  }
  if (parts) {
    return schema.anyOf ? parts : `{[name]: ${parts}}`;
  }
  return schema.title ?? [schema.type ?? "any"].flat().join(" | ");
}
