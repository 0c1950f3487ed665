// The part of OpenAPI 3.1 that the board's description uses.

export interface Schema {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  $ref?: string;
}

export interface Body {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation {
  summary?: string;
  description?: string;
  parameters?: { name: string; in: string; required?: boolean; schema?: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface Description {
  paths: Record<string, Record<string, Operation>>;
}

function objectOutline({ properties, additionalProperties: rest }: Schema, indent: string): string {
  const fields = Object.entries(properties ?? (typeof rest === "object" ? { "[key]": rest } : {}));
  const inner = `${indent}  `;
  const lines = fields.map(([name, field]) => `${inner}${name}: ${outlineOf(field, inner)}\n`);
  return lines.length > 0 ? `{\n${lines.join("")}${indent}}` : "object";
}

/** A schema written as a TypeScript type, which is far shorter to read. */
export function outlineOf(schema: Schema, indent = ""): string {
  if (schema.$ref) return schema.$ref.replace(/.*\//, "");
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map((choice) => outlineOf(choice, indent)).join(" | ");
  const values = schema.enum ?? ("const" in schema ? [schema.const] : null);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const outlines = [schema.type ?? "unknown"].flat().map((type) => {
    if (type === "array") return `Array<${outlineOf(schema.items ?? {}, indent)}>`;
    return type === "object" ? objectOutline(schema, indent) : type;
  });
  return outlines.join(" | ");
}
