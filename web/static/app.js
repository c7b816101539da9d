// Turns taps on data-move, data-ask and data-post into requests. docs/api.md lists the attributes.
"use strict";

window.Companion = (() => {
  const ACTIONS = "[data-move], [data-ask], [data-post]";
  const CONTROLS = `${ACTIONS}, button, a, label, summary, [role=button]`;
  const TIME_TO_READ = 2500;
  const TAP = 12; // pixels that a tap may slip
  let toastTimer, toastShown, landed;

  // An `offer` is a way out of a refusal: a label, and either `href` or `post` and `with`.
  function toast(text, offer) {
    const box = document.getElementById("toast");
    box.textContent = text;
    if (offer) {
      const way = Object.assign(document.createElement(offer.href ? "a" : "button"), { className: "button", textContent: offer.label });
      if (offer.href) way.href = offer.href;
      else Object.assign(way.dataset, { post: offer.post, with: JSON.stringify(offer.with || {}) });
      box.append(way);
    }
    toastShown = performance.now();
    hideToast(offer ? 20000 : 3500 + 50 * text.length);
  }

  function hideToast(milliseconds) {
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => ((document.getElementById("toast").textContent = ""), (toastShown = null)), milliseconds);
  }

  // A message gives way to whatever its reader does next, and to another game, but only once it could be read.
  function retireToast() {
    if (toastShown) hideToast(toastShown + TIME_TO_READ - performance.now());
  }

  document.addEventListener("pointerdown", ({ target }) => target.closest?.("#toast") || retireToast(), true);
  document.addEventListener("table:stage", retireToast);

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
      toast(reply.error || `${document.body.dataset.offline} (${response.status})`, reply.offer);
      return null;
    }
    if (reply.message) toast(reply.message);
    if (reply.reload) {
      sessionStorage.setItem("message", reply.message || "");
      location.reload();
    }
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
    retireToast();
    const data = element.dataset;
    if (data.confirm && !confirm(data.confirm)) return null;
    const sent = { ...JSON.parse(data.move || data.with || "{}"), ...extra };
    return data.move ? move(sent) : data.ask ? ask(data.ask, sent) : post(data.post, sent);
  }

  // The second half of a double tap counts only on a control that is meant to be tapped again and has not changed.
  let firstTap;
  window.addEventListener("click", (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!event.detail || event.target === firstTap?.control?.control) return; // It is a key, or a label's echo.
    const { move, ask, post, with: sent } = control?.dataset || {};
    const tap = { control, means: JSON.stringify([move, ask, post, sent, turn()]), at: event.timeStamp, x: event.clientX, y: event.clientY };
    // iOS counts every tap as a first.
    const soon = firstTap && landed?.pointerType === "touch" && tap.at - firstTap.at < 350 && Math.hypot(tap.x - firstTap.x, tap.y - firstTap.y) < TAP;
    if (!control || !firstTap || !(event.detail > 1 || soon)) firstTap = tap;
    else if (post || control !== firstTap.control || tap.means !== firstTap.means) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // Chrome starts a fling after a quick drag even where nothing scrolls, and spends the next tap on stopping it.
  function stopFling(event) {
    const [{ clientX, clientY }] = event.changedTouches;
    if (event.cancelable && Math.hypot(clientX - landed.clientX, clientY - landed.clientY) > TAP) event.preventDefault();
  }
  window.addEventListener("pointerdown", (event) => {
    landed = event;
    const neverScrolls = event.composedPath().some((each) => each instanceof Element && getComputedStyle(each).touchAction === "none");
    if (neverScrolls) event.target.addEventListener("touchmove", stopFling, { passive: false });
  }, true);

  document.addEventListener("click", (event) => {
    const element = event.target.closest(ACTIONS);
    if (element && element.tagName !== "FORM") {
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

  if (sessionStorage.getItem("message")) toast(sessionStorage.getItem("message"));
  sessionStorage.removeItem("message");

  const hold = (event) => event.target.closest?.("[data-hold]")?.setAttribute("data-held", "");
  const release = () => document.querySelectorAll("[data-held]").forEach((each) => each.removeAttribute("data-held"));
  document.addEventListener("pointerdown", hold);
  document.addEventListener("keydown", (event) => event.key === " " && hold(event));
  for (const name of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) document.addEventListener(name, release);
  window.addEventListener("blur", release);
  document.addEventListener("contextmenu", (event) => event.target.closest("[data-hold]") && event.preventDefault());

  return { toast, post, move, ask, now: () => NaN };
})();
