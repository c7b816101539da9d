// Setting a board up: its four steps, sending pictures, and keeping the board.
import * as corners from "./set-up-corners.js";
import * as cubes from "./set-up-cubes.js";
import { changed, draft, inTurn, onChange, request, rework, send, showNotes } from "./set-up-draft.js";
import * as tools from "./set-up-tools.js";

const all = (selector) => document.querySelectorAll(selector);
const name = document.getElementById("board-name");
const steps = { picture: corners.draw, regions: tools.draw, cubes: cubes.draw, keep: drawLast };
let shownStep = draft.step;

function drawLast() {
  if (name !== document.activeElement) name.value = draft.board.name;
  document.getElementById("no-cubes").hidden = draft.colours.length > 0;
  showNotes("last-faults", [...draft.faults.map((fault) => fault.words), ...draft.cubeFaults].map((text) => [text, "bad"]));
}

function draw() {
  for (const step of Object.keys(steps)) document.getElementById(`step-${step}`).hidden = step !== draft.step;
  for (const button of all("nav [data-step]")) {
    button.disabled = !draft.board.picture && button.dataset.step !== "picture";
    if (button.dataset.step === draft.step) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  }
  for (const note of all("[data-unfindable]")) note.hidden = !["plain", "symmetric"].includes(draft.found_by);
  for (const why of all("[data-found-by]")) why.hidden = why.dataset.foundBy !== draft.found_by;
  steps[draft.step]();
  if (shownStep === draft.step) return;
  shownStep = draft.step;
  document.querySelector(`#step-${draft.step} h2`).focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

for (const button of all("[data-step]")) {
  button.addEventListener("click", () => {
    draft.step = button.dataset.step;
    if (draft.version) changed();
    else draw(); // Only looking at a board leaves no unfinished set-up behind.
  });
}
for (const input of all("[data-picture]")) {
  input.addEventListener("change", async () => {
    if (input.files.length) await rework(input.dataset.picture, input.files[0]);
    input.value = "";
  });
}
for (const button of all("[data-camera]")) button.addEventListener("click", () => rework(`${button.dataset.camera}?camera`));

name.addEventListener("input", () => {
  draft.board.name = name.value;
  changed();
});
let kept = false;
document.getElementById("step-keep").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(async () => {
    const reply = !kept && (await send()) && (await request("keep"));
    if (!reply) return;
    kept = true;
    sessionStorage.setItem("message", reply.message);
    location.replace("/own-board/boards");
  });
});

// An address that names a board of the shelf begins with that board's printout for its picture.
if (/^#\w+$/.test(location.hash) && !draft.photo) {
  inTurn(async () => void rework("photo", await (await fetch(`/own-board/boards/${location.hash.slice(1)}.pdf`)).blob()));
}

onChange(draw);
window.addEventListener("resize", draw);
draw();
