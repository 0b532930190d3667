// Talking to the server. A tap is sent, under one key, until the server says what became of it.

const token = new URLSearchParams(location.search).get("token");
const headers = { Authorization: `Bearer ${token}` };
const UNANSWERED = `unanswered ${token}`;
const RETRY = 700; // Milliseconds.
const PATIENCE = 90_000;

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The tap that a reload cut off.
export const unanswered = () => JSON.parse(sessionStorage.getItem(UNANSWERED));

export async function send(tap) {
  const body = JSON.stringify(tap);
  const status = document.getElementById("sending");
  if (!tap.data) sessionStorage.setItem(UNANSWERED, body);
  const slow = setTimeout(() => (status.textContent ||= "Working…"), 500);
  for (;;) {
    const reply = await request("/console/tap", { method: "POST", body });
    if (reply && reply.code !== "unconfirmed") {
      clearTimeout(slow);
      status.textContent = "";
      sessionStorage.removeItem(UNANSWERED);
      return reply;
    }
    status.textContent = "No answer yet, so this may not be stored. Trying again…";
    await new Promise((wake) => setTimeout(wake, RETRY));
  }
}

export async function get(path) {
  return (await request(path)) ?? { error: "Not connected. Try again in a moment." };
}

async function request(path, options = {}) {
  try {
    const response = await fetch(path, { headers, signal: AbortSignal.timeout(PATIENCE), ...options });
    if (response.status === 500) return { error: "Scarbook itself has failed. See the log before you try again." };
    return await response.json();
  } catch {
    return null;
  }
}
