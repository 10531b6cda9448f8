const BASE = "https://www.googleapis.com/drive/v3";

export const failure = (code, message) => Object.assign(new Error(message), { code });

/** Sends one request, and throws Google's message if it fails. */
export async function request(fetch, path, { method = "GET", query = {}, headers = {}, json } = {}) {
  const url = new URL(BASE + path);
  for (const [name, value] of Object.entries(query)) {
    for (const one of [value ?? []].flat()) url.searchParams.append(name, one);
  }
  const response = await fetch(url.href, {
    method,
    headers: json ? { ...headers, "Content-Type": "application/json" } : headers,
    body: json && JSON.stringify(json),
  });
  if (response.error) throw response.error;
  return response;
}

export const call = async (fetch, path, options) => (await request(fetch, path, options)).json();

export const getFile = (fetch, id, fields) =>
  call(fetch, `/files/${id}`, { query: { supportsAllDrives: true, fields } });
