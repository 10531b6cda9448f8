export const failure = (code, message) => Object.assign(new Error(message), { code });

/** An object's escaped path. An address would resolve `.` and `..`, and so name another object. */
export function objectPath(bucket, key, versionId) {
  const segments = key.split("/");
  if (segments.some((it) => it === "." || it === "..") || segments.every((it) => it === "")) {
    throw failure("input_invalid", "a key cannot be only slashes, or have a `.` or `..` segment");
  }
  const query = versionId === undefined ? "" : `?versionId=${encodeURIComponent(versionId)}`;
  return `/${bucket}/${segments.map(encodeURIComponent).join("/")}${query}`;
}
