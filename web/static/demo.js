// The demo's page: follows the simulated table, presses the box's buttons and plays its buzzer.
"use strict";

(async () => {
  const part = (id) => document.getElementById(id);
  const LAG = 0.15; // The buzzer is played this late, so that its rhythm survives the network.

  // In order, so that a press never overtakes the move before it.
  let sending = Promise.resolve();
  let seen = "";
  const send = (path, data) => (sending = sending.then(() => Companion.post(path, data)).finally(() => (seen = "")));
  const table = simulatedTable(send);

  let audio = null;
  let heardUntil = 0;

  function wakeAudio() {
    if (!audio) {
      const context = new AudioContext();
      audio = { context, tone: new OscillatorNode(context, { type: "square" }), volume: new GainNode(context, { gain: 0 }) };
      audio.tone.connect(audio.volume).connect(context.destination);
      audio.tone.start();
    }
    audio.context.resume();
  }

  function buzz(changes, now) {
    for (const { at, on, hertz } of changes.filter((change) => change.at > heardUntil)) {
      const delay = Math.max(0, at - now + LAG);
      heardUntil = at;
      setTimeout(() => part("buzzer").classList.toggle("on", on), 1000 * delay);
      if (!audio) continue;
      const when = audio.context.currentTime + delay;
      if (hertz) audio.tone.frequency.setValueAtTime(hertz, when);
      audio.volume.gain.setValueAtTime(on && part("audible").checked ? 0.04 : 0, when);
    }
    if (!changes[changes.length - 1]?.on && !changes.some((change) => change.at > now - 2 * LAG)) silence();
  }

  function silence() {
    audio?.volume.gain.setValueAtTime(0, audio.context.currentTime + LAG);
    part("buzzer").classList.remove("on");
  }

  let view;
  async function show(state) {
    buzz(state.buzzer, state.now);
    part("led").classList.toggle("on", state.led);
    part("reading").textContent = state.reading;
    part("arrange").hidden = !state.untidy;
    part("hint").hidden = !(state.sheet && state.playing);
    const bare = part("bare");
    bare.hidden = Boolean(state.sheet || state.cards.length || state.untidy);
    bare.textContent = state.playing ? bare.dataset.playing : bare.dataset.idle;
    part("camera").hidden = !state.camera;
    if (view !== state.view) {
      for (const box of document.querySelectorAll("[data-mishap]")) box.checked = state.mishaps.includes(box.dataset.mishap);
      if (state.camera) part("camera").src = `/demo/picture.jpg?view=${state.view}`;
    }
    view = state.view;
    await table.show(state);
  }

  document.addEventListener("click", async ({ target }) => {
    wakeAudio();
    if (target.dataset.press) send("/demo/press", { button: target.dataset.press });
    if (target.dataset.mishap) send("/demo/mishap", { mishap: target.dataset.mishap, on: target.checked });
    if (target.id === "arrange") send("/demo/arrange");
    if (target.dataset.start && (await send("/demo/start", JSON.parse(target.dataset.start)))) {
      part("starts").open = false;
      if (part("phone").contentWindow.location.pathname !== "/") part("phone").src = "/";
      scrollTo(0, 0);
    }
  });
  part("camera").addEventListener("error", () => (view = null));

  for (;;) {
    try {
      const state = await (await fetch(`/demo/state?seen=${seen}`)).json();
      seen = state.stamp;
      await show(state);
    } catch {
      silence();
      part("reading").textContent = document.body.dataset.offline;
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
})();
