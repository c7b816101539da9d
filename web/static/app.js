// Turns taps on data-move, data-ask and data-post into requests. docs/architecture.md lists the attributes.
"use strict";

window.Companion = (() => {
  const ACTIONS = "[data-move], [data-ask], [data-post]";
  let toastTimer;
  let promptAtLastClick;

  function toast(text) {
    const box = document.getElementById("toast");
    box.textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (box.textContent = ""), 3500 + 50 * text.length);
  }

  // Only what counts once however often it is sent may be retried.
  async function send(path, options, retries = 0) {
    let response;
    try {
      response = await fetch(path, { method: "POST", ...options });
    } catch {
      if (retries) return new Promise((done) => setTimeout(() => done(send(path, options, retries - 1)), 700));
      toast(document.body.dataset.offline);
      return null;
    }
    const reply = await response.json().catch(() => ({}));
    if (!response.ok) {
      toast(reply.error || `${response.status} ${response.statusText}`);
      return null;
    }
    toast(reply.message || "");
    if (reply.reload) location.reload();
    return reply;
  }

  function post(path, data = {}, retries = 0) {
    return send(path, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) }, retries);
  }

  function turn() {
    const game = document.querySelector("[data-prompt]");
    return game ? { seat: JSON.parse(game.dataset.seat), prompt: game.dataset.prompt } : {};
  }

  const move = (move) => post("/move", { ...turn(), move }, 4);
  const ask = (name, data = {}) => post("/ask", { ...turn(), name, data });

  function fields(form, submitter) {
    const values = {};
    for (const field of form.elements) {
      if (!field.name || field.disabled || (field.tagName === "BUTTON" && field !== submitter)) continue;
      const list = field.name.endsWith("[]");
      const name = list ? field.name.slice(0, -2) : field.name;
      const parsed = "json" in field.dataset || field.type === "number" || field.type === "range";
      const value = () => (!parsed ? field.value : field.value === "" ? null : "json" in field.dataset ? JSON.parse(field.value) : Number(field.value));
      const ticks = field.type === "checkbox" || field.type === "radio";
      if (list) values[name] = [...(values[name] || []), ...(!ticks || field.checked ? [value()] : [])];
      else if (field.type === "checkbox") values[name] = field.checked;
      else if (!ticks || field.checked) values[name] = value();
    }
    return form.dataset.into ? { [form.dataset.into]: values } : values;
  }

  async function act(element, extra = {}) {
    const data = element.dataset;
    if (data.confirm && !confirm(data.confirm)) return null;
    const sent = { ...JSON.parse(data.move || data.with || "{}"), ...extra };
    return data.move ? move(sent) : data.ask ? ask(data.ask, sent) : post(data.post, sent);
  }

  document.addEventListener("click", (event) => {
    const element = event.target.closest(ACTIONS);
    const { prompt } = turn();
    // The second half of a double tap must not answer a question that appeared under the finger.
    const stray = event.detail > 1 && prompt !== promptAtLastClick;
    if (event.detail <= 1) promptAtLastClick = prompt;
    if (stray && event.target.closest("[data-prompt]")) event.preventDefault();
    else if (element && element.tagName !== "FORM") {
      event.preventDefault();
      act(element);
    }
  });

  document.addEventListener("keydown", (event) => {
    const drawn = event.target.matches?.(ACTIONS) && !event.target.matches("button, a, form");
    if (drawn && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      act(event.target);
    }
  });

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches(ACTIONS)) return;
    event.preventDefault();
    const reply = await act(form, fields(form, event.submitter));
    if ("reset" in form.dataset ? reply : "eager" in form.dataset && !reply) form.reset();
  });

  document.addEventListener("change", async ({ target }) => {
    if (target.form && "eager" in target.form.dataset) target.form.requestSubmit();
    if (target.dataset.upload && target.files.length) {
      const [file] = target.files;
      target.setAttribute("aria-busy", "true");
      await send(`${target.dataset.upload}?name=${encodeURIComponent(file.name)}`, { body: file });
      target.removeAttribute("aria-busy");
      target.value = "";
    }
  });

  const hold = (event) => event.target.closest?.("[data-hold]")?.setAttribute("data-held", "");
  const release = () => document.querySelectorAll("[data-held]").forEach((each) => each.removeAttribute("data-held"));
  document.addEventListener("pointerdown", hold);
  document.addEventListener("keydown", (event) => event.key === " " && hold(event));
  for (const name of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) document.addEventListener(name, release);
  window.addEventListener("blur", release);
  document.addEventListener("contextmenu", (event) => event.target.closest("[data-hold]") && event.preventDefault());

  return { toast, post, move, ask, now: () => NaN };
})();
