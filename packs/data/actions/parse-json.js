import { invalid } from "./shared.js";

const exact = (_key, value, { source }) =>
  typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source)
    ? BigInt(source)
    : value;

const hasLoneSurrogate = (value) =>
  typeof value === "string"
    ? !value.isWellFormed()
    : typeof value === "object" && value !== null &&
      Object.entries(value).some(([key, child]) => !key.isWellFormed() || hasLoneSurrogate(child));

export default function ({ inputs: { json, pointer } }) {
  let value;
  try {
    value = JSON.parse(json.replace(/^\uFEFF/, ""), exact);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw invalid(`the text is not JSON: ${error.message}`);
  }
  let path = "";
  for (const step of pointer.split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    path += `/${step}`;
    const found = typeof value === "object" && value !== null && Object.hasOwn(value, key);
    if (!found || (Array.isArray(value) && key === "length")) {
      throw invalid(`the JSON has nothing at ${path}`);
    }
    value = value[key];
  }
  if (/\\ud[89a-f]/i.test(json) && hasLoneSurrogate(value)) {
    throw invalid("`json` has an unpaired surrogate escape, which UTF-8 cannot represent");
  }
  return { value };
}
