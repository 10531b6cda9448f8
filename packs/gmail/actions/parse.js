// Turns Gmail's tree of MIME parts into what a reader wants.
import { call, failure } from "./api.js";

export const header = (part, name) =>
  part?.headers?.find((it) => it.name.toLowerCase() === name)?.value ?? null;

export const summary = (message) => ({
  id: message.id,
  thread_id: message.threadId,
  from: header(message.payload, "from"),
  to: header(message.payload, "to"),
  subject: header(message.payload, "subject"),
  date: message.internalDate ? new Date(Number(message.internalDate)).toISOString() : null,
  label_ids: message.labelIds ?? [],
});

const ENTITIES = {
  amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", zwnj: "", shy: "", copy: "©", reg: "®",
  ndash: "–", mdash: "—", lsquo: "‘", rsquo: "’", ldquo: "“", rdquo: "”", hellip: "…", bull: "•",
  euro: "€", pound: "£",
};

export const unescapeHtml = (text) =>
  text.replace(/&(?:#(\d{1,7})|#x([0-9a-f]{1,6})|([a-z]{2,6}));/gi, (whole, decimal, hex, name) => {
    if (name) return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : whole;
    const code = decimal ? Number(decimal) : parseInt(hex, 16);
    const isScalar = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return isScalar ? String.fromCodePoint(code) : whole;
  });

const UNSHOWN = /<!--[^]*?(?:-->|$)|<(style|script|title)\b[^]*?(?:<\/\1\s*>|$)/gi;
const BLOCK = /^(br|p|div|tr|li|h[1-6]|table|blockquote|hr)$/;

function htmlToText(html) {
  let link;
  const text = html
    .replace(UNSHOWN, "")
    .replace(/\s+/g, " ")
    .replace(/<([/!?]?)([a-z][a-z0-9]*)\b([^<>]*)>/gi, (_, closing, name, attributes) => {
      name = name.toLowerCase();
      if (name !== "a") return BLOCK.test(name) ? "\n" : name === "td" || name === "th" ? " " : "";
      const shown = closing && link ? ` (${link})` : "";
      link = /\bhref ?= ?["']?(https?:[^"' ]+)/i.exec(attributes)?.[1];
      return shown;
    });
  return unescapeHtml(text).split("\n").map((line) => line.trim()).filter(Boolean).join("\n");
}

const bytes = (data) => Uint8Array.fromBase64(data, { alphabet: "base64url" });

// Gmail usually converts text to UTF-8 and leaves the old charset in the header, so UTF-8 is tried first.
// Unconverted ISO-2022-JP and UTF-16 can be valid UTF-8 too; their ESC or NUL bytes identify them.
function decodeText(data, part, messageId) {
  const charset = /charset\s*=\s*"?([^\s";]+)/i.exec(header(part, "content-type") ?? "")?.[1] ?? "UTF-8";
  const isUnconverted =
    (/2022/.test(charset) && data.includes(0x1b)) || (/^utf-16/i.test(charset) && data.includes(0));
  for (const label of isUnconverted ? [charset] : ["UTF-8", charset]) {
    try {
      return new TextDecoder(label, { fatal: true }).decode(data);
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    }
  }
  throw failure("upstream_error", `the ${part.mimeType} part of message ${messageId} cannot be decoded as ${charset}`);
}

async function textOf(fetch, id, part) {
  if (part.filename) return "";
  if (part.parts) {
    const isPlain = (it) => it.mimeType === "text/plain";
    const alternatives = part.mimeType === "multipart/alternative";
    const texts = [];
    for (const child of alternatives ? part.parts.toSorted((a, b) => isPlain(b) - isPlain(a)) : part.parts) {
      const text = await textOf(fetch, id, child);
      if (text && alternatives) return text;
      if (text) texts.push(text);
    }
    return texts.join("\n\n");
  }
  if (part.mimeType !== "text/plain" && part.mimeType !== "text/html") return "";
  // Gmail stores a long body as it does an attachment.
  const body = part.body?.attachmentId
    ? await call(fetch, `/messages/${id}/attachments/${encodeURIComponent(part.body.attachmentId)}`)
    : part.body;
  const text = decodeText(bytes(body?.data ?? ""), part, id);
  return part.mimeType === "text/html" ? htmlToText(text) : text.replaceAll("\r\n", "\n").trim();
}

function attachments({ filename, mimeType, body, parts = [] }) {
  if (!filename || (parts.length && !body?.attachmentId)) return parts.flatMap(attachments);
  return [{
    attachment_id: body?.attachmentId ?? null,
    filename,
    mime_type: mimeType ?? "application/octet-stream",
    size: body?.size ?? 0,
    base64: body?.attachmentId ? undefined : bytes(body?.data ?? "").toBase64(),
  }];
}

/** Up to `length` characters from `offset`, without splitting a surrogate pair. */
export function excerpt(text, offset, length) {
  let end = offset + length;
  if (text.codePointAt(end - 1) > 0xffff) end += 1;
  return { text: text.slice(offset, end).toWellFormed(), next_offset: end < text.length ? end : null };
}

export async function read(fetch, message, offset, length) {
  const payload = message.payload ?? {};
  return {
    ...summary(message),
    cc: header(payload, "cc"),
    reply_to: header(payload, "reply-to"),
    ...excerpt(await textOf(fetch, message.id, payload), offset, length),
    attachments: attachments(payload),
  };
}
