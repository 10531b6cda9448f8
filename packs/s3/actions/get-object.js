import { failure, objectPath } from "./shared.js";

const COMPRESSION = /\b(gzip|br|deflate|zstd|compress)\b/i;
const SINGLE_BYTE_CHARSET = /^((us-)?ascii|latin\d|iso-?8859-\d+|(windows-|cp)125\d|koi8-[ru])$/i;

export default async function ({ inputs, connections, fetch }) {
  const { offset, max_bytes } = inputs;
  const path = objectPath(inputs.bucket, inputs.key, inputs.version_id);
  const url = `https://${connections.store.host}${path}`;
  const headers = inputs.if_match ? { "If-Match": inputs.if_match } : {};
  const requestedRange = `bytes=${offset}-${offset + max_bytes - 1}`;
  let response = await fetch(url, { headers: { ...headers, Range: requestedRange }, decompress: false });
  // No range fits an empty object.
  if (response.status === 416 && offset === 0) response = await fetch(url, { headers, decompress: false });
  if (!response.ok) throw response.error;

  // Positions come from the header, because redaction changes the body's length.
  let bytes = await response.bytes();
  const range = response.headers.get("content-range")?.match(/-(\d+)\/(\d+)$/);
  if (response.status === 206 && !range) throw failure("upstream_error", "the part has no range");
  const size = range ? Number(range[2]) : bytes.length;
  let end = range ? Number(range[1]) + 1 : Math.min(offset + max_bytes, size);
  if (!range) bytes = bytes.subarray(offset, end);

  const charset = getCharset(response.headers);
  let text = null;
  if (inputs.encoding === "auto" && /^utf-?8$/i.test(charset)) {
    const cut = end < size ? unfinished(bytes) : 0;
    text = decodeText(bytes.subarray(0, bytes.length - cut), charset);
    if (text !== null) end -= cut;
  } else if (inputs.encoding === "auto" && SINGLE_BYTE_CHARSET.test(charset)) {
    text = decodeText(bytes, charset);
  } else if (inputs.encoding === "auto" && offset === 0 && end === size) {
    // In other charsets a range can split a character undetectably, so only a whole object is decoded.
    text = await response.text().catch((error) => {
      if (error.code !== "upstream_error") throw error;
      return null;
    });
  }
  return {
    content: text ?? bytes.toBase64(),
    encoding: text === null ? "base64" : "text",
    size,
    next_offset: end < size ? end : null,
    content_type: response.headers.get("content-type"),
    content_encoding: response.headers.get("content-encoding") ?? undefined,
    etag: response.headers.get("etag"),
    version_id: response.headers.get("x-amz-version-id"),
  };
}

/** How many of the last bytes begin a UTF-8 character and do not finish it. */
function unfinished(bytes) {
  for (let count = 1; count <= 3 && count < bytes.length; count++) {
    const byte = bytes[bytes.length - count];
    if (byte < 0x80) break;
    if (byte >= 0xc0) return count < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? count : 0;
  }
  return 0;
}

/** The charset of the stored bytes. That of a compressed object applies only after decompression. */
function getCharset(headers) {
  if (COMPRESSION.test(headers.get("content-encoding") ?? "")) return "utf-8";
  return headers.get("content-type")?.match(/;\s*charset="?([^\s";]+)/i)?.[1] ?? "utf-8";
}

/** The text, or null if `bytes` has a NUL or is invalid in `charset`. */
function decodeText(bytes, charset) {
  if (bytes.includes(0)) return null;
  try {
    // A leading byte-order mark is part of the file.
    return new TextDecoder(charset, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}
