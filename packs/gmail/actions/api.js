const BASE = "https://gmail.googleapis.com/gmail/v1/users/me";

export const failure = (code, message) => Object.assign(new Error(message), { code });

/** Sends one request, and returns its response whatever the status. */
export function request(fetch, path, { method = "GET", query = {}, headers = {}, json } = {}) {
  const url = new URL(BASE + path);
  for (const [name, value] of Object.entries(query)) {
    for (const one of [value ?? []].flat()) url.searchParams.append(name, one);
  }
  return fetch(url.href, {
    method,
    headers: json ? { ...headers, "Content-Type": "application/json" } : headers,
    body: json && JSON.stringify(json),
  });
}

/** Sends one request, and returns its JSON body or throws its error. */
export async function call(fetch, path, options) {
  const response = await request(fetch, path, options);
  if (response.error) throw response.error;
  return response.json();
}
