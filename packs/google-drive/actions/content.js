import { failure, getFile, request } from "./api.js";

// In base64, this much still fits in an action's output.
const MAX_BYTES = 10_000_000;
const NATIVE = "application/vnd.google-apps.";

/** A file's details. Its `native` is a kind such as `document`, if it has no bytes of its own. */
export async function inspect(fetch, id) {
  const file = await getFile(fetch, id, "id,name,mimeType,size,shortcutDetails(targetId)");
  const native = file.mimeType.startsWith(NATIVE) ? file.mimeType.slice(NATIVE.length) : null;
  if (native === "folder") {
    throw failure("input_invalid", "this is a folder; list it with `search-files` and `folder_id`");
  }
  if (native === "shortcut") {
    const target = file.shortcutDetails?.targetId;
    throw failure("input_invalid", `this is a shortcut; give its target, \`${target}\`, as \`file_id\``);
  }
  return { ...file, native };
}

/** The response with the stored bytes, or for a native file with its export as `mimeType`. */
export async function fetchContent(fetch, file, mimeType) {
  if (!file.native && Number(file.size) > MAX_BYTES) {
    throw failure("input_invalid", `the file has ${file.size} bytes, and the limit is ${MAX_BYTES}`);
  }
  return file.native
    ? request(fetch, `/files/${file.id}/export`, { query: { mimeType } })
    : request(fetch, `/files/${file.id}`, { query: { alt: "media", supportsAllDrives: true } });
}

/** Up to `length` characters from `offset`, without splitting a surrogate pair. */
export function excerpt(text, offset, length) {
  let end = offset + length;
  if (text.codePointAt(end - 1) > 0xffff) end += 1;
  return { text: text.slice(offset, end).toWellFormed(), next_offset: end < text.length ? end : null };
}
