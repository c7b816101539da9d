// The second step: the tools that mark regions on the board's picture.
import { draft, inTurn, limits, pictureAddress, request, send, showNotes, words } from "./set-up-draft.js";
import * as marked from "./set-up-regions.js";
import * as shapes from "./set-up-shapes.js";
import { Surface, drawn } from "./set-up-surface.js";

// In pixels of the screen:
const SNAP = 9;
const REACH = 22;
const forms = { grid: document.getElementById("grid-form"), track: document.getElementById("track-form") };
const surface = new Surface("regions", { press: (point) => tools[tool].press?.(point), tap: (point) => tools[tool].tap(point), draw });
const [regionLayer, sketchLayer] = [drawn("g"), drawn("g")];
surface.layer.append(regionLayer, sketchLayer);

let tool = "fill";
let sketch = []; // the points of what is not a region yet
let moving = null; // the outline of the chosen region while one of its corners is dragged

const onBoard = (point) => shapes.within(point, draft.board.shape);
const regionAt = (point) => marked.regions().map((region) => shapes.contains(region.outline, point)).lastIndexOf(true);
const onlyChosen = () => (marked.chosen.size === 1 ? marked.regions()[[...marked.chosen][0]] : null);

function snapped(point, but) {
  const outlines = marked.regions().filter((region) => region !== but).map((region) => region.outline);
  return onBoard(shapes.snapped(point, outlines, SNAP * surface.pixel));
}

function sketched(points) {
  sketch = points;
  drawSketch();
}

function finish(regions) {
  if (marked.add(regions)) sketched([]);
}

function closeOutline() {
  if (sketch.length < 3) Companion.toast(words.fewPoints);
  else finish([{ outline: sketch }]);
}

const tools = {
  fill: {
    tap: (point) => inTurn(async () => {
      if (regionAt(point) >= 0) return marked.choose([regionAt(point)]);
      const reply = (await send()) && (await request("fill", JSON.stringify({ at: onBoard(point) })));
      if (reply) marked.add([{ outline: reply.outline }]);
    }),
  },
  outline: {
    tap(point) {
      if (sketch.length > 2 && shapes.distance(point, sketch[0]) < 0.7 * REACH * surface.pixel) closeOutline();
      else if (sketch.length < limits.corners) sketched([...sketch, snapped(point)]);
    },
    press: (start) => sketch.length ? null : {
      move: (point) => sketched([...(sketch.length ? sketch : [onBoard(start)]), onBoard(point)]),
      end() {
        const stroke = shapes.loop(sketch, surface.pixel, limits.corners).map((point) => snapped(point));
        sketched([]);
        finish([{ outline: stroke }]);
      },
      cancel: () => sketched([]),
    },
  },
  grid: {
    tap: (point) => sketched(sketch.length === 1 ? [...sketch, snapped(point)] : [snapped(point)]),
    press(start) {
      const before = sketch;
      const move = (point) => sketched([snapped(start), snapped(point)]);
      return { move, end: move, cancel: () => sketched(before) };
    },
    laid() {
      const { columns, rows } = forms.grid.elements;
      const span = sketch.length === 2 ? shapes.box(sketch) : [0, 0, ...draft.board.shape];
      return shapes.grid(span, columns.valueAsNumber, rows.valueAsNumber);
    },
  },
  track: {
    tap(point) {
      if (!sketch.length || shapes.distance(point, sketch[sketch.length - 1]) > 2 * surface.pixel) sketched([...sketch, onBoard(point)]);
    },
    laid() {
      const [first, last, width] = ["first", "last", "width"].map((name) => forms.track.elements[name].valueAsNumber);
      const count = Math.abs(last - first) + 1;
      if (count > limits.regions) return words.tooMany;
      if (sketch.length < 2 || count < 2) return words.shortPath;
      return shapes.track(sketch, count, width).map((outline, n) => {
        const number = first + n * Math.sign(last - first);
        return { name: `${number}`, rule: "track", points: [number], outline };
      });
    },
  },
  choose: {
    tap: (point) => (regionAt(point) >= 0 ? marked.toggle(regionAt(point)) : marked.choose([])),
    press(start) {
      const region = onlyChosen();
      const gaps = region ? region.outline.map((corner) => shapes.distance(corner, start)) : [];
      const held = gaps.indexOf(Math.min(...gaps));
      if (!(gaps[held] < REACH * surface.pixel)) return null;
      const moved = (point) => region.outline.map((corner, n) => (n === held ? snapped(corner.map((value, axis) => value + point[axis] - start[axis]), region) : corner));
      const show = (outline) => ((moving = outline), drawSketch());
      return {
        move: (point) => show(moved(point)),
        end: (point) => (show(null), marked.replace(marked.regions().map((each) => (each === region ? { ...each, outline: moved(point) } : each)))),
        cancel: () => show(null),
      };
    },
  },
};

function label(region, pixel) {
  const [left, top, right, bottom] = shapes.box(region.outline);
  const size = Math.min(13 * pixel, (1.7 * (right - left)) / (region.name.length + 1), 0.7 * (bottom - top));
  return size < 6 * pixel ? [] : [drawn("text", { x: (left + right) / 2, y: (top + bottom) / 2, "font-size": size }, region.name)];
}

function drawSketch() {
  const pixel = surface.pixel;
  const laid = sketch.length > 1 && forms[tool]?.checkValidity() ? tools[tool].laid() : [];
  const preview = Array.isArray(laid) && laid.length <= limits.regions ? laid : [];
  const corners = tool === "choose" ? moving || onlyChosen()?.outline || [] : surface.stroke && tool === "outline" ? [] : sketch;
  sketchLayer.replaceChildren(
    ...[...preview.map((region) => region.outline), ...(moving ? [moving] : [])].map((outline) => drawn("polygon", { class: "sketch", points: outline.join(" ") })),
    ...(tool === "outline" ? ["halo", "sketch"].map((name) => drawn("polyline", { class: name, points: sketch.join(" ") })) : []),
    ...corners.map(([cx, cy]) => drawn("circle", { class: "dot", cx, cy, r: (preview.length ? 2.5 : 4) * pixel })),
    ...preview.flatMap((region) => label(region, pixel)),
  );
  document.getElementById("undo").disabled = !sketch.length && !marked.canUndo();
  document.getElementById("close-outline").disabled = sketch.length < 3;
}

export function draw() {
  surface.show(pictureAddress(draft.board.picture), draft.board.shape);
  for (const part of document.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== tool;
  for (const button of document.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  const [faulty, pixel] = [new Set(draft.faults.flatMap((fault) => fault.regions)), surface.pixel];
  const edge = (region, n) => drawn("polygon", { class: `edge ${marked.chosen.has(n) ? "chosen" : ""} ${faulty.has(n) ? "faulty" : ""}`, points: region.outline.join(" ") });
  regionLayer.replaceChildren(
    ...marked.regions().map((region) => drawn("polygon", { class: "halo", points: region.outline.join(" ") })),
    ...marked.regions().map(edge),
    ...marked.regions().flatMap((region) => label(region, pixel)),
  );
  drawSketch();
  marked.draw();
  showNotes("faults", draft.faults.slice(0, 3).map((fault) => [fault.words, "bad"]));
}

for (const button of document.querySelectorAll("[data-tool]")) {
  button.addEventListener("click", () => {
    [tool, sketch] = [button.dataset.tool, []];
    draw();
  });
}
for (const [name, form] of Object.entries(forms)) {
  form.addEventListener("input", drawSketch);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const laid = tools[name].laid();
    if (!Array.isArray(laid)) return Companion.toast(laid);
    if (!marked.add(laid)) return;
    [tool, sketch] = ["choose", []];
    draw();
  });
}
document.getElementById("close-outline").addEventListener("click", closeOutline);
document.getElementById("undo").addEventListener("click", () => (sketch.length ? sketched(tool === "grid" ? [] : sketch.slice(0, -1)) : marked.undo()));
