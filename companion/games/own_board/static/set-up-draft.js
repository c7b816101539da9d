// The draft, as this page has it. Every change is sent to the box, which keeps it and says what is wrong.
const root = document.getElementById("set-up");
const working = document.getElementById("working");
export const editor = Math.random().toString(36).slice(2);
const RETRY = 3000;

export const draft = JSON.parse(root.dataset.draft);
export const words = JSON.parse(root.dataset.words);
export const limits = { regions: Number(root.dataset.most), corners: Number(root.dataset.mostCorners) };
const address = `/own-board/set-up/${draft.id}`;
export const pictureAddress = (id) => `${address}/${id}.jpg`;

let queue = Promise.resolve();
let waiting = 0;
let unsent = false;
let told = draft.faults.map((fault) => fault.words);
export const redraw = () => root.dispatchEvent(new Event("draft:change"));
export const onChange = (listener) => root.addEventListener("draft:change", listener);

// One request at a time, so that the box hears of changes in their order.
export function inTurn(task) {
  waiting++;
  root.setAttribute("data-busy", "");
  const done = queue.then(task).finally(() => --waiting || root.removeAttribute("data-busy"));
  queue = done.catch(() => {});
  return done;
}

// Gives the reply, or null after showing why there is none.
export async function request(route, body = "{}") {
  let response;
  try {
    response = await fetch(`${address}/${route}${route.includes("?") ? "&" : "?"}editor=${editor}`, { method: "POST", body });
  } catch {
    Companion.toast(document.body.dataset.offline);
    if (route === "edit") setTimeout(() => inTurn(send), RETRY);
    return null;
  }
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) Companion.toast(reply.error || document.body.dataset.offline);
  return response.ok ? reply : null;
}

// Says whether the box now has every change.
export async function send() {
  if (!unsent) return true;
  unsent = false;
  const { version, step, corners, picked, board } = draft;
  const reply = await request("edit", JSON.stringify({ editor, version, step, corners, picked, name: board.name, regions: board.regions }));
  working.textContent = reply ? "" : words.unsaved;
  if (!reply) return !(unsent = true);
  draft.version = reply.version;
  if (!unsent) {
    const { faults, cubeFaults, advice, colours } = reply;
    const news = faults.find((fault) => !told.includes(fault.words));
    if (news) Companion.toast(news.words); // Its note may be below the screen's edge.
    told = faults.map((fault) => fault.words);
    Object.assign(draft, { faults, cubeFaults, advice, colours });
    redraw();
  }
  return true;
}

export function changed() {
  unsent = true;
  redraw();
  inTurn(send);
}

// For work on a picture, whose answer is the whole draft.
export function rework(route, body) {
  return inTurn(async () => {
    if (!(await send())) return;
    working.textContent = working.dataset.words;
    const reply = await request(route, body);
    working.textContent = "";
    if (!reply) return;
    // Regions that were marked meanwhile are kept, unless the picture under them has changed.
    const { name, regions } = draft.board;
    const kept = unsent && reply.board.picture === draft.board.picture;
    Object.assign(draft, reply);
    if (kept) Object.assign(draft.board, { name, regions });
    redraw();
  });
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A live region is left alone while it says the same, or a screen reader would repeat it.
export function showNotes(id, notes) {
  const box = document.getElementById(id);
  if (box.textContent === notes.map(([text]) => text).join("")) return;
  box.replaceChildren(...notes.map(([text, kind]) => element("p", { className: `note ${kind}` }, text)));
}
