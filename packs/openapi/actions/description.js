import { invalid, requireSuccess, upstream } from "./reply.js";

const METHODS = ["get", "head", "post", "put", "patch", "delete"];
const DEFINITIONS_SIZE = 30_000;

export const isObject = (value) => typeof value === "object" && value !== null;

export async function load({ api }, fetch) {
  const where = api.description_path;
  const response = await fetch(`https://${api.host}${where}`, {
    headers: { Accept: "application/json, */*;q=0.1" },
  });
  await requireSuccess(response, `the description at ${where}`);
  let document;
  try {
    document = JSON.parse(await response.text());
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (!document?.openapi && !document?.swagger) {
    throw upstream(`${where} is not an OpenAPI description in JSON; check description_path`);
  }
  return { document, url: response.url };
}

// What a reference inside the document points to, or undefined.
export function lookUp(document, ref) {
  if (!ref.startsWith("#/")) return undefined;
  let pointer = ref;
  try {
    pointer = decodeURIComponent(ref);
  } catch {
    // A bare % is part of a name.
  }
  return pointer.split("/").slice(1).reduce((node, step) => {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    return isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  }, document);
}

// A reference that leads nowhere, or in a circle, is returned as it is.
function follow(document, node) {
  for (let hops = 0; typeof node?.$ref === "string" && hops < 32; hops++) {
    const target = lookUp(document, node.$ref);
    if (target === undefined) break;
    node = target;
  }
  return node;
}

function resolve(document, node) {
  const found = follow(document, node);
  if (found?.$ref) throw upstream(`the description refers to ${found.$ref}, which it does not hold`);
  return found;
}

export function operations(document) {
  const all = Object.entries(document.paths ?? {}).flatMap(([path, entry]) => {
    const item = follow(document, entry);
    if (!path.startsWith("/") || !isObject(item)) return [];
    return METHODS.filter((method) => isObject(item[method])).map((method) => ({
      method: method.toUpperCase(),
      path,
      item,
      own: item[method],
    }));
  });
  // An id names an operation only if no other has it.
  const byId = Map.groupBy(all, ({ own }) => own.operationId);
  for (const operation of all) {
    const id = operation.own.operationId;
    const unique = id && typeof id === "string" && byId.get(id).length === 1;
    operation.id = unique ? id : `${operation.method} ${operation.path}`;
  }
  return all;
}

export function find(document, name) {
  const all = operations(document);
  const found =
    all.find(({ method, path }) => `${method} ${path}` === name) ??
    all.find(({ id }) => id === name);
  if (!found) throw invalid(`there is no operation ${JSON.stringify(name)}; use list-operations`);
  return found;
}

export function summary({ id, method, path, own }) {
  return {
    operation: id,
    method,
    path,
    summary: String(own.summary || own.description || "").match(/^[^]{0,200}/u)[0],
    tags: [own.tags ?? []].flat().map(String),
    deprecated: own.deprecated === true,
    call_with: method === "GET" || method === "HEAD" ? "call-read-operation" : "call-write-operation",
  };
}

// The connection fills its own parameter, and OpenAPI has these three headers ignored.
function isSupplied(parameter, api) {
  if (parameter.in === "query") return parameter.name === api.name;
  const reserved = ["accept", "content-type", "authorization", api.name?.toLowerCase()];
  return parameter.in === "header" && reserved.includes(parameter.name.toLowerCase());
}

// Swagger 2.0 keeps a schema's keywords in the parameter itself.
function schemaOf(parameter) {
  const { name, in: place, required, description, collectionFormat, ...keywords } = parameter;
  return parameter.schema ?? Object.values(parameter.content ?? {})[0]?.schema ?? keywords;
}

const FORM = "application/x-www-form-urlencoded";

function preferred(types) {
  const order = [/^application\/json\b/i, /^[^;]*[/+]json\b/i, /urlencoded/i, /^(?!multipart)/i];
  return order.map((kind) => types.find((type) => kind.test(type))).find(Boolean) ?? types[0];
}

function bodyOf(document, own, declared) {
  const request = resolve(document, own.requestBody);
  if (request) {
    const type = preferred(Object.keys(request.content ?? {})) ?? "application/json";
    const { schema = {}, encoding } = request.content?.[type] ?? {};
    return { content_type: type, required: request.required === true, schema, encoding };
  }
  const consumes = own.consumes ?? document.consumes ?? [];
  const whole = declared.find((parameter) => parameter.in === "body");
  if (whole) {
    const type = preferred(consumes) ?? "application/json";
    return { content_type: type, required: whole.required === true, schema: whole.schema ?? {} };
  }
  const fields = declared.filter((parameter) => parameter.in === "formData");
  if (fields.length === 0) return null;
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  const byName = (value) => Object.fromEntries(fields.map((field) => [field.name, value(field)]));
  const multipart = consumes.length > 0 && consumes.every((type) => /^multipart/i.test(type));
  return {
    content_type: multipart ? consumes[0] : FORM,
    required: required.length > 0,
    schema: { type: "object", required, properties: byName(schemaOf) },
    encoding: byName((field) => ({ collectionFormat: field.collectionFormat ?? "csv" })),
  };
}

// What an operation takes, in one shape for every version of the format.
export function signature(document, { item, own }, api) {
  const merged = new Map();
  for (const entry of [...(item.parameters ?? []), ...(own.parameters ?? [])]) {
    const parameter = resolve(document, entry);
    merged.set(`${parameter.in} ${parameter.name}`, parameter);
  }
  const declared = [...merged.values()];
  const plain = declared.filter(
    (it) => ["path", "query", "header", "cookie"].includes(it.in) && !isSupplied(it, api),
  );
  const parameters = plain.map((it) => ({
    ...it,
    key: plain.some((other) => other !== it && other.name === it.name)
      ? `${it.in}.${it.name}`
      : it.name,
    required: it.in === "path" || it.required === true,
    schema: schemaOf(it),
    collectionFormat: document.swagger && (it.collectionFormat ?? "csv"),
  }));
  return { parameters, body: bodyOf(document, own, declared) };
}

export function responses(document, { own }) {
  return Object.entries(own.responses ?? {})
    .filter(([status]) => !status.startsWith("x-"))
    .map(([status, entry]) => {
      const { description, schema, content } = follow(document, entry) ?? {};
      const type = preferred(Object.keys(content ?? {}));
      return {
        status,
        description: String(description ?? ""),
        // Only a success's schema is worth its length.
        schema: /^(2|default)/.test(status) ? (schema ?? content?.[type]?.schema ?? null) : null,
      };
    });
}

// The schemas that `value` refers to, breadth first. They are not inlined, as they may be recursive.
export function definitions(document, value) {
  const refs = new Set();
  const collect = (node) => {
    if (!isObject(node)) return;
    if (typeof node.$ref === "string") refs.add(node.$ref);
    Object.values(node).forEach(collect);
  };
  collect(value);
  const included = {};
  const omitted = [];
  let room = DEFINITIONS_SIZE;
  for (const ref of refs) {
    const target = lookUp(document, ref);
    const size = JSON.stringify(target)?.length ?? Infinity;
    if (size > room) {
      omitted.push(ref);
    } else {
      room -= size;
      included[ref] = target;
      collect(target);
    }
  }
  return { definitions: included, omitted };
}
