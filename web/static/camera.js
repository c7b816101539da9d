// The aiming page asks for a new picture whenever it has shown the last, and rests while it is hidden.
"use strict";

(async () => {
  const [picture, marks, advice] = ["picture", "marks", "advice"].map((name) => document.getElementById(`aim-${name}`));
  const viewfinder = picture.parentElement;
  let said;

  async function refresh() {
    const response = await fetch("/aim/view");
    const view = await response.json();
    if (!response.ok) return trouble(view.error);
    if (view.picture) picture.src = view.picture;
    viewfinder.hidden = !view.picture;
    viewfinder.classList.remove("stale");
    marks.innerHTML = view.marks;
    if (view.advice !== said) advice.innerHTML = said = view.advice;
  }

  function trouble(text) {
    viewfinder.classList.add("stale");
    if (text === said) return;
    said = text;
    advice.replaceChildren(Object.assign(document.createElement("p"), { className: "note bad", textContent: text }));
  }

  for (;;) {
    if (!document.hidden) await refresh().catch(() => trouble(document.body.dataset.offline));
    await new Promise((done) => setTimeout(done, viewfinder.hidden ? 1000 : 250));
  }
})();
