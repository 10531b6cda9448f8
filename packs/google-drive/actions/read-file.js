import { failure } from "./api.js";
import { excerpt, fetchContent, inspect } from "./content.js";

const EXPORTS = { document: "text/markdown", spreadsheet: "text/csv", presentation: "text/plain" };
const BINARY = /^(image\/(?!svg)|audio\/|video\/|application\/(pdf|zip|vnd\.openxmlformats))/;

export default async function ({ inputs, fetch }) {
  const file = await inspect(fetch, inputs.file_id);
  const notText = (charset = "UTF-8") =>
    failure("input_invalid", `this ${file.mimeType} file is not ${charset} text; try \`download-file\``);
  const type = file.native ? EXPORTS[file.native] : file.mimeType;
  if (!type || BINARY.test(type)) throw notText();

  const response = await fetchContent(fetch, file, type);
  let text = await response.text().catch((error) => {
    if (error.code !== "upstream_error") throw error;
    throw notText(response.headers.get("content-type")?.match(/;\s*charset="?([^\s";]+)/i)?.[1]);
  });
  // A Doc's export ends with each of its pictures in base64, which would crowd out the text.
  if (file.native === "document") text = text.replace(/^\[image\d+\]: <data:[^>\n]*>\n*/gm, "");
  return { name: file.name, mime_type: type, ...excerpt(text, inputs.offset, inputs.max_chars) };
}
