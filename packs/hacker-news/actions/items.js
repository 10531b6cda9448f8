const API = "https://hacker-news.firebaseio.com/v0";

export async function get(fetch, path) {
  const response = await fetch(`${API}/${path}.json`);
  if (response.error) throw response.error;
  return response.json();
}

// The API lists only ids, and answers null for an item that is too new to read.
export async function page(fetch, ids, { offset, limit }) {
  const end = offset + limit;
  const items = await Promise.all(ids.slice(offset, end).map((id) => get(fetch, `item/${id}`)));
  return {
    items: items.filter((item) => item && !item.deleted && !item.dead),
    next_offset: end < ids.length ? end : null,
  };
}

export const createdAt = ({ time }) =>
  time ? new Date(time * 1000).toISOString().replace(".000", "") : null;

export const discussionUrl = ({ id }) => `https://news.ycombinator.com/item?id=${id}`;
