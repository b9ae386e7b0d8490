// Writes the API's types, from the files that the scheduler merges into its OpenAPI document.

import { globSync, readFileSync, writeFileSync } from "node:fs";
import { merge } from "es-toolkit";
import openapiTS, { astToString } from "openapi-typescript";
import { parse } from "yaml";

const document = globSync("../scheduler/api/openapi/*.yaml")
  .sort()
  .map((file) => parse(readFileSync(file, "utf8"), { merge: true, maxAliasCount: -1 }) as object)
  .reduce(merge);

const types = await openapiTS(JSON.stringify(document), {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  defaultNonNullable: false,
  emptyObjectsUnknown: true,
});
writeFileSync("src/api/schema.d.ts", astToString(types));
