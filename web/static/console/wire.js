// Talking to the server. A tap is sent, under one key, until the server says what became of it.

import { recall, remember } from "./memory.js";

const token = new URLSearchParams(location.search).get("token");
const headers = { Authorization: `Bearer ${token}` };
const UNANSWERED = `unanswered ${token}`;
const TAPS = document.getElementById("page").dataset.taps ?? "/console/tap";
const RETRY = 700; // Milliseconds.
const PATIENCE = 90_000;
const FAILED = { error: "Scarbook itself has failed. See the log before you try again." };

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The tap that a reload cut off.
export const unanswered = () => JSON.parse(recall("sessionStorage", UNANSWERED) || null);

export const post = (tap) => request(TAPS, { method: "POST", body: JSON.stringify(tap) });

export async function send(tap) {
  const status = document.getElementById("sending");
  if (!tap.roster) remember("sessionStorage", UNANSWERED, JSON.stringify(tap));
  const slow = setTimeout(() => (status.textContent ||= "Working…"), 500);
  try {
    for (;;) {
      const reply = await post(tap);
      if (reply && reply.code !== "unconfirmed") return reply;
      status.textContent = "No answer yet, so this may not be stored. Trying again…";
      await new Promise((wake) => setTimeout(wake, RETRY));
    }
  } finally {
    clearTimeout(slow);
    status.textContent = "";
    remember("sessionStorage", UNANSWERED, "");
  }
}

export async function get(path) {
  return (await request(path)) ?? { error: "Not connected. Try again in a moment." };
}

// Nothing, if no answer came. A failure of the script itself must not pass for that.
async function request(path, options = {}) {
  const abandon = new AbortController();
  const watchdog = setTimeout(() => abandon.abort(), PATIENCE);
  return fetch(path, { headers, signal: abandon.signal, ...options })
    .then((response) => (response.status === 500 ? FAILED : response.json()))
    .catch(() => null)
    .finally(() => clearTimeout(watchdog));
}
