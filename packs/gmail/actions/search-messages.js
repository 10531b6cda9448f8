import { call, request } from "./api.js";
import { summary, unescapeHtml } from "./parse.js";

export default async function ({ inputs, fetch }) {
  const page = await call(fetch, "/messages", {
    query: {
      q: inputs.query,
      labelIds: inputs.label_ids,
      includeSpamTrash: inputs.include_spam_and_trash,
      maxResults: inputs.limit,
      pageToken: inputs.cursor,
    },
  });

  // The list holds only ids. A message may be gone by now, as a draft is each time that it is saved.
  const query = { format: "metadata", metadataHeaders: ["From", "To", "Subject"] };
  const found = await Promise.all((page.messages ?? []).map(async ({ id }) => {
    const response = await request(fetch, `/messages/${id}`, { query });
    if (response.status === 404) return null;
    if (response.error) throw response.error;
    return response.json();
  }));
  return {
    messages: found.filter(Boolean).map((it) => ({ ...summary(it), snippet: unescapeHtml(it.snippet ?? "") })),
    next_cursor: page.nextPageToken ?? null,
  };
}
