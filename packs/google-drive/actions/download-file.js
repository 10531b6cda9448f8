import { fetchContent, inspect } from "./content.js";

const OFFICE = "application/vnd.openxmlformats-officedocument";
const EXPORTS = {
  pdf: "application/pdf",
  docx: `${OFFICE}.wordprocessingml.document`,
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
  pptx: `${OFFICE}.presentationml.presentation`,
};

export default async function ({ inputs, fetch }) {
  const file = await inspect(fetch, inputs.file_id);
  const type = file.native ? EXPORTS[inputs.export_as] : file.mimeType;
  const response = await fetchContent(fetch, file, type);
  const bytes = await response.bytes();
  return {
    name: file.native ? `${file.name}.${inputs.export_as}` : file.name,
    mime_type: type,
    size: bytes.length,
    base64: bytes.toBase64(),
  };
}
