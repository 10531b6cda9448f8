// `URL` and `URLSearchParams`, on the parser that the egress proxy uses.
(host) => {
  const text = (value) => `${value}`.toWellFormed();
  const PARTS = ["href", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash", "origin"];
  const urls = new WeakMap();
  let reload;

  class URLSearchParams {
    #pairs;
    static { reload = (params, query) => (params.#pairs = host.parseQuery(query.replace(/^\?/, ""))); }
    constructor(given = "") {
      if (typeof given !== "object") reload(this, text(given));
      else this.#pairs = [...(given?.[Symbol.iterator] ? given : Object.entries(given ?? {}))].map(([name, value]) => [text(name), text(value)]);
    }
    #change(pairs) {
      this.#pairs = pairs;
      urls.get(this)?.(`${this}`);
    }
    #matcher(name, value) { return (pair) => pair[0] === text(name) && (value === undefined || pair[1] === text(value)); }
    get size() { return this.#pairs.length; }
    get(name) { return this.#pairs.find(this.#matcher(name))?.[1] ?? null; }
    getAll(name) { return this.#pairs.filter(this.#matcher(name)).map(([, value]) => value); }
    has(name, value) { return this.#pairs.some(this.#matcher(name, value)); }
    append(name, value) {
      this.#pairs.push([text(name), text(value)]);
      this.#change(this.#pairs);
    }
    delete(name, value) { this.#change(this.#pairs.filter((pair) => !this.#matcher(name, value)(pair))); }
    set(name, value) {
      const matches = this.#matcher(name);
      const first = this.#pairs.find(matches);
      if (!first) return this.append(name, value);
      first[1] = text(value);
      this.#change(this.#pairs.filter((pair) => pair === first || !matches(pair)));
    }
    sort() { this.#change(this.#pairs.sort(([a], [b]) => (a > b) - (a < b))); }
    keys() { return this.entries().map(([name]) => name); }
    values() { return this.entries().map(([, value]) => value); }
    entries() { return this.#pairs.values().map((pair) => [...pair]); }
    forEach(visit) { this.entries().forEach(([name, value]) => visit(value, name, this)); }
    toString() { return this.#pairs.map((pair) => pair.map((it) => host.escapeQuery(it)).join("=")).join("&"); }
    [Symbol.iterator]() { return this.entries(); }
    get [Symbol.toStringTag]() { return "URLSearchParams"; }
  }

  class URL {
    #parts;
    #params;
    static {
      PARTS.forEach((part, position) => {
        const get = function () { return this.#parts[position]; };
        const set = function (value) {
          this.#set(part, value);
          if (this.#params) reload(this.#params, this.search);
        };
        Object.defineProperty(URL.prototype, part, part === "origin" ? { get } : { get, set });
      });
    }
    static canParse(url, base) { return URL.parse(url, base) !== null; }
    static parse(url, base) {
      try { return new URL(url, base); } catch { return null; }
    }
    constructor(url, base) { this.#load(text(url), base === undefined ? base : text(base)); }
    #load(url, base) {
      const parts = host.parseUrl(url, base);
      if (!parts) throw new TypeError("Invalid URL");
      this.#parts = parts;
    }
    #set(part, value) { this.#load(host.setUrlPart(this.href, part, text(value))); }
    get searchParams() {
      if (!this.#params) urls.set((this.#params = new URLSearchParams(this.search)), (query) => this.#set("search", query));
      return this.#params;
    }
    toString() { return this.href; }
    toJSON() { return this.href; }
  }

  return { URL, URLSearchParams };
}
