// Draws the simulated table, and lets its pieces be dragged, or tapped and then put down.
"use strict";

// `send(path, data)` tells the server what was moved.
function simulatedTable(send) {
  const part = (id) => document.getElementById(id);
  const [area, surface, cells, takeOff] = ["tabletop", "surface", "cells", "take-off"].map(part);
  let sheet = null;
  let held = null;
  let drag = null;

  function drawn(name, attributes, parent) {
    const element = document.createElementNS(surface.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return parent.appendChild(element);
  }

  const piece = (id, kind, parent, classes = "") =>
    drawn("g", { id: `${kind}-${id}`, class: `piece ${classes}`, role: "button", tabindex: 0, "aria-pressed": false, "data-kind": kind, "data-id": id }, parent);
  const place = (element, [x, y]) => (element.style.transform = `translate(${x}px, ${y}px)`);

  function newCube(cube) {
    const element = piece(cube.id, "cube", part("cubes"), `paint-${cube.colour}`);
    const square = { x: -4.4, y: -4.4, width: 8.8, height: 8.8, rx: 0.9 };
    drawn("circle", { class: "reach", r: 7.5 }, element);
    drawn("rect", { ...square, class: "shadow", transform: `translate(.9 1.1) rotate(${cube.turn})` }, element);
    drawn("rect", { ...square, class: "top", transform: `rotate(${cube.turn})` }, element);
    drawn("text", { class: "initial" }, element).textContent = cube.initial;
    return element;
  }

  function newCard({ id, turn, size: [width, height] }, face) {
    const element = piece(id, "card", part("cards"));
    const turned = drawn("g", { transform: `rotate(${turn}) translate(${-width / 2} ${-height / 2})` }, element);
    drawn("rect", { class: "reach", x: -1.5, y: -1.5, width: width + 3, height: height + 3, rx: 2 }, turned);
    drawn("rect", { width, height, fill: "#fff" }, turned);
    drawn("g", {}, turned).innerHTML = face ?? "";
    return element;
  }

  function lay(kind, pieces, create, label) {
    const parent = part(`${kind}s`);
    const wanted = pieces.map((each) => {
      const element = part(`${kind}-${each.id}`) ?? create(each);
      if (element !== drag?.element) place(element, each.at);
      element.setAttribute("aria-label", label(each));
      return element;
    });
    for (const element of [...parent.children]) if (!wanted.includes(element)) element.remove();
    if (kind === "card" && !drag && wanted.some((element, n) => parent.children[n] !== element)) parent.append(...wanted);
  }

  async function show(state) {
    if (state.sheet !== sheet) {
      const printed = await (await fetch("/demo/sheet")).json();
      sheet = state.sheet;
      part("sheet").innerHTML = printed.svg;
      part("paper").setAttribute("visibility", sheet ? "visible" : "hidden");
      cells.replaceChildren();
      for (const [name, points] of printed.cells) drawn("polygon", { points, role: "button", "aria-label": name, "data-cell": name }, cells);
      hold(null);
    }
    const unseen = state.cards.some((card) => !part(`card-${card.id}`));
    const faces = unseen ? await (await fetch("/demo/cards")).json() : {};
    lay("card", state.cards, (card) => newCard(card, faces[card.id]), () => surface.dataset.card);
    lay("cube", state.cubes, newCube, (cube) => [cube.name, cube.cell].filter(Boolean).join(", "));
    const spare = part("spare");
    if (spare.dataset.colours !== JSON.stringify(state.spare)) {
      spare.dataset.colours = JSON.stringify(state.spare);
      spare.replaceChildren();
      for (const [colour, name] of state.spare) {
        const button = Object.assign(document.createElement("button"), { className: `piece paint-${colour}`, textContent: name, ariaPressed: "false" });
        Object.assign(button.dataset, { kind: "cube", colour });
        spare.append(button);
      }
    }
    if (held && !held.isConnected) hold(null);
  }

  function hold(element) {
    held?.setAttribute("aria-pressed", false);
    held = element;
    held?.setAttribute("aria-pressed", true);
    area.classList.toggle("holding", Boolean(held));
    takeOff.hidden = !held?.dataset.id;
    cells.setAttribute("aria-hidden", !held);
    for (const cell of cells.children) held ? cell.setAttribute("tabindex", 0) : cell.removeAttribute("tabindex");
  }

  function put(element, to) {
    const { kind, id, colour } = element.dataset;
    hold(null);
    if (kind === "cube" || typeof to !== "string") send(`/demo/${kind}`, id ? { id: Number(id), to } : { colour, to });
  }

  function spot(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  function endDrag() {
    drag?.ghost?.remove();
    drag?.element.classList.remove("lifted");
    const ended = drag;
    drag = null;
    return ended;
  }

  area.addEventListener("pointerdown", (event) => {
    const element = event.target.closest(".piece");
    if (!element || event.button || drag) return;
    drag = { element, x: event.clientX, y: event.clientY, from: element.style.transform };
    element.setPointerCapture(event.pointerId);
  });

  area.addEventListener("pointermove", (event) => {
    if (!drag || (!drag.moved && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < 6)) return;
    const { element } = drag;
    if (!drag.moved) hold(element);
    drag.moved = true;
    element.classList.add("lifted");
    if (element.dataset.id) return place(element, spot(event));
    drag.ghost ??= area.appendChild(Object.assign(document.createElement("span"), { className: `ghost paint-${element.dataset.colour}` }));
    Object.assign(drag.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  });

  let dropped = false;
  area.addEventListener("pointerup", (event) => {
    const ended = endDrag();
    dropped = Boolean(ended?.moved);
    if (dropped) put(ended.element, spot(event));
    setTimeout(() => (dropped = false));
  });

  area.addEventListener("pointercancel", () => {
    const ended = endDrag();
    if (ended) ended.element.style.transform = ended.from;
  });

  area.addEventListener("click", (event) => {
    const element = event.target.closest(".piece");
    if (dropped) return;
    if (event.target === takeOff) put(held, null);
    else if (element && (!held || element === held || !element.dataset.id)) hold(element === held ? null : element);
    else if (held && surface.contains(event.target)) put(held, spot(event));
  });

  surface.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Escape") hold(null);
    else if (key === "Delete" && target.dataset.id) put(target, null);
    else if (key !== "Enter" && key !== " ") return;
    else if (target.dataset.cell && held) {
      const element = held;
      put(element, target.dataset.cell);
      element.focus();
    } else if (target.dataset.id) hold(target === held ? null : target);
    event.preventDefault();
  });

  return { show };
}
