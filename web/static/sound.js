// Lets a phone or the shared screen stand in for the buzzer.
"use strict";

(() => {
  const button = document.getElementById("sound");
  const scheduled = new Map();
  let audio, heard, cues = [];

  function schedule({ at, notes }) {
    const output = new GainNode(audio, { gain: 0.15 });
    output.connect(audio.destination);
    let start = audio.currentTime + Math.max(0, at - Companion.now());
    for (const [hertz, seconds] of notes) {
      if (hertz) {
        const tone = new OscillatorNode(audio, { type: "square", frequency: hertz });
        tone.connect(output);
        tone.start(start);
        tone.stop(start + seconds);
      }
      start += seconds;
    }
    return output;
  }

  function play() {
    const on = button.ariaPressed === "true" && audio?.state === "running";
    document.getElementById("tap-to-hear").hidden = on || button.ariaPressed !== "true";
    const wanted = new Map(on ? cues.map((cue) => [`${cue.id}@${cue.at}`, cue]) : []);
    for (const [key, output] of scheduled) if (!wanted.has(key)) (output.disconnect(), scheduled.delete(key));
    for (const [key, cue] of wanted) if (!scheduled.has(key) && cue.at > Companion.now() - 1) scheduled.set(key, schedule(cue));
  }

  // Browsers allow sound only after a tap. A locked iPhone interrupts it, and may want another tap afterwards.
  function wake({ type }) {
    if (button.ariaPressed !== "true" || document.hidden) return;
    if (navigator.audioSession) navigator.audioSession.type = "playback"; // This ignores the mute switch.
    if (type === "click" && stalled()) (audio.close(), (audio = null), scheduled.clear());
    audio ||= Object.assign(new AudioContext(), { onstatechange: play });
    if (audio.state !== "running") audio.resume().catch(() => {});
    heard = { at: performance.now(), time: audio.currentTime };
    play();
  }

  // After an interruption, iOS can leave a context that never resumes, or that runs with its clock stopped.
  function stalled() {
    return audio?.state === "interrupted" || (audio?.currentTime === heard?.time && performance.now() - heard?.at > 500);
  }

  button.ariaPressed = localStorage.getItem("sound") === "true";
  button.addEventListener("click", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    localStorage.setItem("sound", button.ariaPressed);
    play();
  });
  for (const name of ["click", "keyup", "visibilitychange"]) document.addEventListener(name, wake);
  wake({});
  document.addEventListener("table:update", ({ detail }) => {
    cues = detail.cues || cues;
    play();
  });
})();
