// `TextEncoder`, `TextDecoder`, `console`, and the clock that a test stops.
(host) => {
  const shown = (value) => {
    try {
      return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  };
  const log = (...values) => host.log(values.map(shown).join(" ").toWellFormed());

  return {
    console: { log, debug: log, info: log, warn: log, error: log },

    TextEncoder: class TextEncoder {
      encoding = "utf-8";
      encode(text = "") { return host.encode(`${text}`.toWellFormed()); }
    },

    TextDecoder: class TextDecoder {
      constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
        Object.assign(this, { encoding: `${label}`.toLowerCase(), fatal: !!fatal, ignoreBOM: !!ignoreBOM });
        this.decode();
      }
      decode(data = [], { stream } = {}) {
        if (stream) throw new TypeError("there are no streams; decode all the bytes at once");
        const bytes = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
        return host.decode(bytes.toBase64(), this.encoding, this.fatal, this.ignoreBOM);
      }
    },

    stopClock(now) {
      Date.now = () => now;
      globalThis.Date = new Proxy(Date, { construct: (Real, given, kind) => Reflect.construct(Real, given.length ? given : [now], kind) });
    },
  };
}
