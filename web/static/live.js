// Keeps the page in step with the table, over one stream that reopens by itself.
"use strict";

(() => {
  const SILENCE = 12000; // The table sends a beat every 5 s.
  const LOCAL = new Set(["open", "data-held", "aria-busy"]);
  const lines = {};
  let stream, watchdog, offset;

  Companion.now = () => performance.now() / 1000 + offset;

  function alike(old, next) {
    return old.nodeName === next.nodeName && (old.nodeType !== Node.ELEMENT_NODE || old.id === next.id);
  }

  function merge(old, next) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
      return;
    }
    if (old.hasAttribute("data-keep") && next.hasAttribute("data-keep")) return;
    // What somebody typed or ticked stays, unless the table itself has changed that field.
    const changed = (name) => old.getAttribute(name) !== next.getAttribute(name);
    const reset = ["checked", "selected", "value"].filter(changed);
    for (const { name } of [...old.attributes]) if (!next.hasAttribute(name) && !LOCAL.has(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) if (name !== "open" && changed(name)) old.setAttribute(name, value);
    if (old.matches("input:not([type=file]), option")) for (const name of reset) old[name] = next[name];
    if (!next.hasAttribute("data-ends")) mergeChildren(old, next);
  }

  function mergeChildren(parent, source) {
    const wanted = [...source.childNodes];
    const ids = new Set(wanted.map((node) => node.id));
    for (const node of [...parent.children]) if (node.id && !ids.has(node.id)) node.remove();
    let cursor = parent.firstChild;
    for (const next of wanted) {
      let old = cursor;
      if (next.id) while (old && old.id !== next.id) old = old.nextSibling;
      if (old && alike(old, next)) {
        // Moving a node would drop its focus, so what stands in its way goes instead.
        while (cursor !== old && !cursor.id) [cursor] = [cursor.nextSibling, cursor.remove()];
        if (old === cursor) cursor = cursor.nextSibling;
        else parent.insertBefore(old, cursor);
        merge(old, next);
      } else parent.insertBefore(next, cursor);
    }
    while (cursor) [cursor] = [cursor.nextSibling, cursor.remove()];
  }

  function update(event) {
    const { now, parts, cues } = JSON.parse(event.data);
    // The update that travelled fastest gives the best idea of the table's clock.
    offset = Math.max(offset, now - performance.now() / 1000);
    const stageBefore = document.querySelector("#stage > *")?.id;
    for (const [id, part] of Object.entries(parts)) {
      // A long part comes as new lines, and ranges of the lines that came last time.
      const apply = (edit) => (Array.isArray(edit) ? lines[id].slice(...edit) : edit);
      lines[id] = Array.isArray(part) ? part.flatMap(apply) : part.split("\n");
      const template = document.createElement("template");
      template.innerHTML = lines[id].join("\n");
      mergeChildren(document.getElementById(id), template.content);
    }
    if (document.querySelector("#stage > *")?.id !== stageBefore) scrollTo(0, 0);
    tick();
    document.body.dataset.live = "";
    document.dispatchEvent(new CustomEvent("table:update", { detail: { cues } }));
  }

  function tick() {
    for (const element of document.querySelectorAll("[data-ends]")) {
      const left = Math.max(0, element.dataset.ends - Companion.now());
      if (!Number.isFinite(left)) continue;
      const whole = Math.ceil(left);
      const clock = whole < 60 ? `${whole}` : `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
      const text = "tenths" in element.dataset ? left.toFixed(1) : clock;
      if (element.textContent !== text) element.textContent = text;
    }
  }

  function show(trouble) {
    for (const id of ["link-lost", "link-full"]) document.getElementById(id).hidden = id !== trouble;
  }

  function close() {
    stream?.close();
    clearTimeout(watchdog);
    delete document.body.dataset.live;
  }

  function alive() {
    show(null);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => (show("link-lost"), open(1)), SILENCE);
  }

  function open(failures = 0) {
    close();
    if (document.hidden) return; // A phone kills a hidden page's stream without saying so.
    watchdog = setTimeout(() => (show("link-lost"), open(failures + 1)), SILENCE);
    stream = new EventSource(document.body.dataset.stream);
    stream.onopen = () => ((offset = -Infinity), (failures = 0), document.dispatchEvent(new Event("table:open")));
    stream.addEventListener("beat", alive);
    stream.addEventListener("update", (event) => (alive(), update(event)));
    stream.onerror = () => {
      const refused = stream.readyState === EventSource.CLOSED;
      close();
      if (failures) show(refused ? "link-full" : "link-lost");
      watchdog = setTimeout(() => open(failures + 1), Math.min(100 + 400 * failures, refused ? 10000 : 2000));
    };
  }

  document.addEventListener("visibilitychange", () => open());
  window.addEventListener("online", () => open());
  window.addEventListener("pageshow", (event) => event.persisted && open());
  window.addEventListener("pagehide", close);
  document.addEventListener("DOMContentLoaded", () => open());
  setInterval(tick, 100);
})();
