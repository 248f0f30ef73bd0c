"use strict";
// Saves the form as it changes, one request at a time, and leaves only once all is saved.
const form = document.getElementById("answer");
const page = String(crypto.getRandomValues(new Uint32Array(2)));
const RETRY_MS = 3000;
let unsaved = false, sending = false, timer, destination, reminder = "";

function tell(saved, problem = "") {
  document.getElementById("saved").textContent = saved;
  Object.assign(document.getElementById("problem"), { textContent: problem, hidden: !problem });
}

function changed(delay = 0) {
  unsaved = true;
  destination = undefined;
  reminder = "";
  document.getElementById("saved").textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

async function post() {
  const body = new URLSearchParams(new FormData(form));
  body.set("page", page);
  const options = { method: "POST", body, headers: { Accept: "application/json" }, keepalive: true };
  const response = await fetch(location.pathname, { ...options, signal: AbortSignal.timeout?.(15000) });
  if (response.status >= 500) throw new Error(response.statusText);
  return response.json();
}

async function save() {
  if (sending) return;
  clearTimeout(timer);
  sending = true;
  try {
    while (unsaved) {
      unsaved = false;
      const reply = await post();
      if (reply.error) {
        destination = undefined;
        return tell("Not saved", reply.error);
      }
      if (form.revision) form.revision.value = reply.revision;
      const progress = document.querySelector("progress");
      progress.value = Number(progress.dataset.others) + reply.done;
      if (!unsaved) tell("Saved", reminder);
    }
  } catch {
    unsaved = true;
    timer = setTimeout(save, RETRY_MS);
    return tell("Not saved", "The server cannot be reached. Keep this page open: it will keep trying.");
  } finally {
    sending = false;
  }
  if (destination) location.assign(destination);
}

function leave(to) {
  destination = to;
  save();
}

// Each task listens for "leaving", and can hold the reviewer back to point out a half answer.
form.addEventListener("submit", event => {
  event.preventDefault();
  if (form.dispatchEvent(new Event("leaving", { cancelable: true }))) leave(form.dataset.next);
});
document.addEventListener("click", event => {
  const link = event.target.closest("a");
  if (link && (unsaved || sending)) {
    event.preventDefault();
    leave(link.href);
  }
});
document.addEventListener("visibilitychange", () => unsaved && save());
addEventListener("beforeunload", event => (unsaved || sending) && event.preventDefault());
// A page restored by the Back button would show answers as they once were.
addEventListener("pageshow", event => event.persisted && location.reload());

// Says what is lacking, once: a second try goes ahead.
let reminded = false;
function remind(event, words, field) {
  if (reminded) return;
  reminded = true;
  event.preventDefault();
  reminder = `${words} To skip it for now, press ${document.getElementById("next").textContent} again.`;
  tell(document.getElementById("saved").textContent, reminder);
  field?.focus();
}

function isShortcut(event) {
  const typing = event.target.matches("textarea, input[type=number]");
  return !(typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat);
}
