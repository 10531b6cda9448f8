// Slack takes a file in three steps: ask for an address, send the bytes there, and share the file.
// Only the last has an effect: Slack discards an upload that is not completed.
export default async function ({ inputs, fetch }) {
  async function call(method, fields, { preparatory = false } = {}) {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const response = await fetch(`https://slack.com/api/${method}`, {
      method: "POST",
      body: new URLSearchParams(given),
      preparatory,
    });
    if (response.error) throw response.error;
    return response.json();
  }

  const bytes =
    inputs.encoding === "base64" ? decode(inputs.content) : new TextEncoder().encode(inputs.content);
  const { upload_url, file_id } = await call(
    "files.getUploadURLExternal",
    { filename: inputs.filename, length: bytes.length },
    { preparatory: true },
  );

  const upload = await fetch(upload_url, {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: bytes,
    preparatory: true,
  });
  // This host answers in plain text, which the pack's `success` rejects, so only the status counts.
  if (!upload.ok) {
    throw failure("upstream_error", `Slack refused the file's content with status ${upload.status}`);
  }

  const shared = await call("files.completeUploadExternal", {
    files: JSON.stringify([{ id: file_id, title: inputs.title ?? inputs.filename }]),
    channel_id: inputs.channel,
    initial_comment: inputs.text,
    thread_ts: inputs.thread_ts,
  });
  return { id: file_id, url: shared.files?.[0]?.permalink ?? null };
}

function decode(base64) {
  try {
    return Uint8Array.fromBase64(base64);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw failure("input_invalid", "`content` is not base64");
  }
}

function failure(code, message) {
  return Object.assign(new Error(message), { code });
}
