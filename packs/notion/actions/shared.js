// Notion wraps every property value in a shape that depends on its column's type. These functions
// convert between those shapes and plain values.

export function fail(code, message) {
  throw Object.assign(new Error(message), { code });
}

export async function call(method, path, body) {
  const headers = { Accept: "application/json", "Notion-Version": "2026-03-11" };
  if (body) headers["Content-Type"] = "application/json";
  const response = await fetch(`https://api.notion.com/v1${path}`, {
    method,
    headers,
    body: body && JSON.stringify(body),
  });
  if (response.error) throw response.error;
  return response.json();
}

// The property-item endpoint gives one element where a page gives a list.
const list = (value) => [value ?? []].flat();
const person = (user) => ({ id: user.id, name: user.name ?? null });

export function decode(property) {
  const value = property[property.type] ?? null;
  if (value === null) return null;
  switch (property.type) {
    case "title":
    case "rich_text":
      return list(value).map((run) => run.plain_text).join("");
    case "select":
    case "status":
      return value.name;
    case "multi_select":
      return value.map((option) => option.name);
    case "date":
      return value.end || value.time_zone ? value : value.start;
    case "people":
      return list(value).map(person);
    case "created_by":
    case "last_edited_by":
      return person(value);
    case "relation":
      return list(value).map((page) => page.id);
    case "files":
      return value.map((file) => ({ name: file.name, url: file[file.type]?.url ?? null }));
    case "unique_id":
      if (value.number === null) return null;
      return value.prefix ? `${value.prefix}-${value.number}` : String(value.number);
    case "formula":
    case "rollup":
      return decode(value);
    case "array":
      return value.map(decode);
    case "button":
    case "incomplete":
    case "unsupported":
      return null;
    default:
      return value;
  }
}

// A page holds at most 25 references in a property, and only a relation says if there are more.
function mayBeCut(property) {
  if (property.type === "relation") return property.has_more === true;
  const value = property[property.type];
  if (property.type === "rollup") return value.type === "incomplete" || value.array?.length >= 25;
  if (property.type === "people") return value.length >= 25;
  return Array.isArray(value) && value.filter((run) => run.type === "mention").length >= 25;
}

export function summarise(page) {
  const properties = Object.entries(page.properties ?? {});
  const title = properties.find(([, property]) => property.type === "title");
  const parent = page.parent?.[page.parent.type];
  return {
    id: page.id,
    title: title ? decode(title[1]) : null,
    url: page.url ?? null,
    parent_type: page.parent?.type.replace(/_id$/, "") ?? null,
    parent_id: typeof parent === "string" ? parent : null,
    in_trash: page.in_trash ?? false,
    edited_at: page.last_edited_time ?? null,
    properties: Object.fromEntries(properties.map(([name, value]) => [name, decode(value)])),
    incomplete: properties.filter(([, value]) => mayBeCut(value)).map(([name]) => name),
  };
}

export function column(columns, name) {
  if (Object.hasOwn(columns, name)) return columns[name];
  const known = Object.keys(columns).join(", ");
  fail("input_invalid", `There is no property "${name}". The properties are: ${known}.`);
}

function encodeValue(name, type, value) {
  const need = (ok, what) => ok || fail("input_invalid", `"${name}" (${type}) takes ${what}.`);
  const isText = (item) => typeof item === "string";
  switch (type) {
    case "title":
    case "rich_text": {
      need(value === null || isText(value), "text");
      // A run holds 2,000 UTF-16 units, which 1,000 whole characters never pass.
      const runs = (value ?? "").match(/[^]{1,1000}/gu) ?? [];
      need(runs.length <= 100, "at most 100,000 characters");
      return runs.map((content) => ({ text: { content } }));
    }
    case "number":
      need(value === null || ["number", "bigint"].includes(typeof value), "a number");
      return value;
    case "checkbox":
      need(value === null || typeof value === "boolean", "true or false");
      return value ?? false;
    case "url":
    case "email":
    case "phone_number":
      need(value === null || isText(value), "text");
      return value || null;
    case "select":
    case "status":
      need(value === null || isText(value), "an option's name");
      return value ? { name: value } : null;
    case "multi_select":
      need(list(value).every(isText), "a list of option names");
      return list(value).map((name) => ({ name }));
    case "people":
    case "relation": {
      const ids = list(value).map((item) => item?.id ?? item);
      need(ids.every(isText), "a list of ids");
      return ids.map((id) => ({ id }));
    }
    case "date":
      need(value === null || isText(value) || isText(value.start), "a date, or `start` and `end`");
      return isText(value) ? { start: value } : value;
    default:
      fail("input_invalid", `"${name}" (${type}) cannot be set by this action.`);
  }
}

export function encode(columns, values) {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const { type } = column(columns, name);
      return [name, { [type]: encodeValue(name, type, value) }];
    }),
  );
}
