// `fetch`, `Headers`, and as much of `Response` as needs no streams.
(host) => {
  class Headers {
    #values = new Map();
    constructor(given) {
      for (const [name, value] of given?.[Symbol.iterator] ? given : Object.entries(given ?? {})) this.append(name, value);
    }
    get(name) { return this.#values.get(`${name}`.toLowerCase()) ?? null; }
    has(name) { return this.get(name) !== null; }
    set(name, value) { this.#values.set(`${name}`.toLowerCase(), `${value}`.trim()); }
    append(name, value) { this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value); }
    delete(name) { this.#values.delete(`${name}`.toLowerCase()); }
    keys() { return this.#values.keys(); }
    values() { return this.#values.values(); }
    entries() { return this.#values.entries(); }
    forEach(visit) { this.#values.forEach((value, name) => visit(value, name, this)); }
    [Symbol.iterator]() { return this.entries(); }
  }

  // `bytes` is absent if it is just the UTF-8 of `text`, and `textError` replaces `text` if the body is not valid text.
  function response({ headers, bytes, text, textError, isJsonLines, error = null, ...head }) {
    const getBytes = () => bytes ?? host.encode(text);
    const getText = () => {
      if (textError) throw textError;
      return text;
    };
    const parseLines = (syntaxError) => {
      const list = host.joinJsonValues(getText());
      if (list === undefined) throw syntaxError ?? new SyntaxError("the body is not newline-delimited JSON");
      return host.parseJson(list);
    };
    const parse = () => {
      try {
        return host.parseJson(getText());
      } catch (cause) {
        if (cause instanceof SyntaxError && text.trim()) return parseLines(cause);
        throw cause;
      }
    };
    return {
      ...head,
      error,
      ok: head.status >= 200 && head.status < 300,
      headers: new Headers(headers),
      bytes: async () => getBytes(),
      arrayBuffer: async () => getBytes().buffer,
      text: async () => getText(),
      json: async () => (isJsonLines ? parseLines() : parse()),
    };
  }

  function contents(body, headers) {
    if (body == null) return {};
    if (body instanceof ArrayBuffer) return { base64: new Uint8Array(body).toBase64() };
    if (ArrayBuffer.isView(body)) return { base64: new Uint8Array(body.buffer, body.byteOffset, body.byteLength).toBase64() };
    const isForm = body[Symbol.toStringTag] === "URLSearchParams";
    if (typeof body === "object" && !isForm) throw new TypeError("a body is text, bytes or URLSearchParams; use JSON.stringify");
    if (!headers.has("content-type")) headers.set("content-type", isForm ? "application/x-www-form-urlencoded" : "text/plain;charset=UTF-8");
    return { text: `${body}`.toWellFormed() };
  }

  const fetch = (url, { method = "GET", headers: given, body, redirect, connection, decompress, preparatory } = {}) =>
    new Promise((resolve, reject) => {
      const headers = new Headers(given);
      const request = { url: `${url}`.toWellFormed(), method, ...contents(body, headers), manual: redirect === "manual", connection };
      Object.assign(request, { headers: [...headers], keepsCompression: decompress === false, isPreparatory: preparatory === true });
      host.wait((id) => host.send(id, request), (reply, error) => (error ? reject(error) : resolve(response(reply))));
    });

  return { Headers, fetch };
}
