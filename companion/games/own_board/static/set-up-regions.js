// The regions of the draft: which are chosen, their names and rules, and undo.
import { changed, draft, editor, element, limits, redraw, words } from "./set-up-draft.js";
import { tidied } from "./set-up-shapes.js";

const MOST_UNDOS = 100;
const form = document.getElementById("region-form");
const list = document.getElementById("region-list");
const earlier = recalled(); // each is the regions and the choice before a change
let undoneOn = draft.board.picture;
let scoring = { rule: "majority", points: [3, 1], ties: "split" }; // New regions score as the last that was set.

export let chosen = new Set();
export const regions = () => draft.board.regions;
export const canUndo = () => undoneOn === draft.board.picture && earlier.length > 0;

// The history outlasts a reload, unless another page has changed the draft. Its steps share most of their regions.
function recalled() {
  const kept = JSON.parse(sessionStorage.getItem("undo"));
  if (kept?.on !== draft.id + draft.board.picture || !kept.editors.includes(draft.editor)) return [];
  return kept.steps.map(([places, choice]) => [places.map((n) => kept.pool[n]), new Set(choice)]);
}

document.addEventListener("visibilitychange", () => {
  const pool = new Map();
  const placeOf = (region) => (pool.has(region) ? pool : pool.set(region, pool.size)).get(region);
  const steps = earlier.map(([some, choice]) => [some.map(placeOf), [...choice]]);
  sessionStorage.removeItem("undo"); // It must not stay if the new one is too large to keep.
  sessionStorage.setItem("undo", JSON.stringify({ on: draft.id + undoneOn, editors: [draft.editor, editor], pool: [...pool.keys()], steps }));
});

export function choose(numbers) {
  // Leaving a field must apply it to the regions that it was typed for.
  if (form.contains(document.activeElement)) document.activeElement.blur();
  chosen = new Set(numbers);
  redraw();
}

export const toggle = (n) => choose(chosen.has(n) ? [...chosen].filter((other) => other !== n) : [...chosen, n]);

export function replace(changedRegions, nowChosen = chosen) {
  if (undoneOn !== draft.board.picture) earlier.length = 0;
  undoneOn = draft.board.picture;
  earlier.push([regions(), chosen]);
  earlier.splice(0, earlier.length - MOST_UNDOS);
  [draft.board.regions, chosen] = [changedRegions, new Set(nowChosen)];
  draft.faults = [];
  changed();
}

export function undo() {
  if (!canUndo()) return;
  [draft.board.regions, chosen] = earlier.pop();
  draft.faults = [];
  changed();
}

function freeName(taken, name, numbered) {
  const key = (text) => text.toLowerCase();
  for (let n = 1; ; n++) {
    const tried = n === 1 && !numbered ? name : `${name} ${numbered ? n : `(${n})`}`;
    if (!taken.has(key(tried))) return taken.add(key(tried)) && tried;
  }
}

const namesOf = (some) => new Set(some.map((region) => region.name.toLowerCase()));

// Says whether there was room for them.
export function add(marked) {
  if (regions().length + marked.length > limits.regions) return Companion.toast(words.tooMany);
  choose([]);
  const taken = namesOf(regions());
  const added = marked
    .map((region) => ({ ...scoring, ...region, outline: tidied(region.outline, draft.board.shape) }))
    .filter((region) => region.outline.length >= 3)
    .map((region) => ({ ...region, name: freeName(taken, region.name || words.region, !region.name) }));
  if (!added.length) return Companion.toast(words.fewPoints);
  replace([...regions(), ...added], added.map((_, n) => regions().length + n));
  return true;
}

function changeChosen(how) {
  replace(regions().map((region, n) => (chosen.has(n) ? { ...region, ...how(region) } : region)));
  const { rule, points, ties } = regions()[Math.max(...chosen)];
  if (rule !== "track") scoring = { rule, points, ties };
}

function rename(typed) {
  const taken = namesOf(regions().filter((_, n) => !chosen.has(n)));
  if (typed.trim()) changeChosen(() => ({ name: chosen.size > 1 ? freeName(taken, typed.trim(), true) : typed.trim() }));
}

function setPoints(typed) {
  const numbers = typed.replace(/[−–]/g, "-").split(/[\s,;/·]+/).filter(Boolean);
  if (!numbers.length || !numbers.every((number) => /^[+-]?\d{1,6}$/.test(number))) return Companion.toast(words.points);
  if (numbers.length > 1 && [...chosen].some((n) => regions()[n].rule !== "majority")) return Companion.toast(words.onePoints);
  changeChosen(() => ({ points: numbers.map(Number) }));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && target.blur());
form.addEventListener("change", ({ target: { name, value } }) => {
  if (!chosen.size) return;
  if (name === "title") rename(value);
  else if (name === "points") setPoints(value);
  else if (name === "ties") changeChosen(() => ({ ties: value }));
  else changeChosen(({ points }) => ({ rule: value, points: value === "majority" ? points : points.slice(0, 1) }));
});
form.addEventListener("focusout", () => setTimeout(draw)); // A value that was refused gives way to the real one.
list.addEventListener("change", ({ target }) => toggle(Number(target.value)));
document.getElementById("delete").addEventListener("click", () => replace(regions().filter((_, n) => !chosen.has(n)), []));
document.getElementById("choose-all").addEventListener("click", () => choose(regions().keys()));
document.getElementById("choose-none").addEventListener("click", () => choose([]));

let listed;

export function draw() {
  const some = [...chosen].map((n) => regions()[n]).filter(Boolean);
  const shared = (valueOf) => (new Set(some.map(valueOf)).size === 1 ? valueOf(some[0]) : "");
  const values = { title: shared((r) => r.name), rule: shared((r) => r.rule), points: shared((r) => r.points.join(", ")), ties: shared((r) => r.ties) };
  form.hidden = !some.length;
  for (const [name, value] of Object.entries(values)) {
    if (form.elements[name] !== document.activeElement || form.elements[name].matches("select")) form.elements[name].value = value;
  }
  form.elements.title.placeholder = some.length > 1 ? form.elements.title.dataset.several : "";
  for (const part of form.querySelectorAll("[data-majority]")) part.hidden = part.dataset.majority !== `${values.rule === "majority"}`;
  document.getElementById("chosen").textContent = words.chosen.replace("%1", some.length).replace("%2", regions().length);
  document.getElementById("region-count").textContent = regions().length;
  if (listed !== regions()) {
    const ruleName = (rule) => form.elements.rule.querySelector(`[value="${rule}"]`).textContent;
    const about = (region) => element("span", {}, element("bdi", {}, region.name), element("small", {}, `${ruleName(region.rule)} · ${region.points.join(", ")}`));
    listed = regions();
    list.replaceChildren(...listed.map((region, n) => element("label", { className: "switch" }, element("input", { type: "checkbox", value: n }), about(region))));
  }
  list.querySelectorAll("input").forEach((box, n) => (box.checked = chosen.has(n)));
}
