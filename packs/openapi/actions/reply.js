export function invalid(message) {
  return Object.assign(new Error(message), { code: "input_invalid" });
}

export function upstream(message) {
  return Object.assign(new Error(message), { code: "upstream_error" });
}

export const isJson = (type) => /^[^;]*[/+]json\s*(;|$)/i.test(type);

export async function requireSuccess(response, what) {
  if (response.ok) return;
  const text = await response.text().catch((error) => `(${error.message})`);
  const [detail] = text.trim().match(/^[^]{0,2000}/u);
  throw upstream(`${what} answered ${response.status}${detail && `: ${detail}`}`);
}

const exact = (_key, value, { source }) =>
  typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source)
    ? BigInt(source)
    : value;

async function decodeBody(response) {
  const bytes = await response.bytes();
  if (bytes.length === 0) return { body: null, body_type: "empty" };
  // `text()` throws `upstream_error` for bytes that are invalid in the declared charset.
  const text = await response.text().catch((error) => {
    if (error.code !== "upstream_error") throw error;
  });
  if (text === undefined || text.includes("\0")) {
    return { body: bytes.toBase64(), body_type: "base64" };
  }
  if (isJson(response.headers.get("content-type") ?? "")) {
    try {
      return { body: JSON.parse(text, /\d{16}/.test(text) ? exact : undefined), body_type: "json" };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return { body: text, body_type: "text" };
}

// A session cookie is a credential, so it is left out.
function head({ status, headers }) {
  const kept = [...headers].filter(([name]) => name !== "set-cookie");
  return { status, headers: Object.fromEntries(kept) };
}

export async function reply(response) {
  await requireSuccess(response, "the service");
  return { ...head(response), ...(await decodeBody(response)) };
}
