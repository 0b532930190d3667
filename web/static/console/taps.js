// From a tap to its end: its questions, its refusal, or the page that shows it stored.

import { catchUp } from "../live.js";
import { tapOf } from "./forms.js";
import { recall } from "./memory.js";
import * as sheet from "./sheet.js";
import { goTo } from "./tab.js";
import { newKey, post, send } from "./wire.js";

const page = document.getElementById("page");
const question = document.getElementById("question");
let queue = Promise.resolve();
let hadSheet = false;

// A question's form is never a tap of its own, not even while its answer is on the way.
question.addEventListener("submit", (submit) => submit.preventDefault());

// Whose dice this GM's screen asks for: "all", "players" or "none".
export const byHand = () => (!page.dataset.me && recall("localStorage", "by hand")) || "none";

// Resolves once no tap is on its way, or one has come to a question.
export async function settled() {
  while (document.body.hasAttribute("aria-busy") && !(question.open && !question.hasAttribute("aria-busy"))) {
    await new Promise((wake) => setTimeout(wake, 10));
  }
}

// It takes the marks of what the tap acts on, as the page shows them now. Gives whether it was done.
export function perform(fields, origin, about = origin.dataset.about?.split(" ") ?? [], { quietly } = {}) {
  const shown = origin.closest("[data-seen]");
  const marks = JSON.parse(shown?.dataset.seen ?? "{}");
  const tap = {
    key: newKey(),
    seen: Object.fromEntries(about.filter((subject) => subject in marks).map((subject) => [subject, marks[subject]])),
    since: Number(shown?.dataset.since ?? 0),
    fight: page.dataset.fight,
    whatif: "whatif" in page.dataset,
    ...(byHand() !== "none" && { dice: {}, by_hand: byHand() }),
    ...fields,
  };
  return resume(tap, origin, quietly);
}

// One that is done `quietly` leaves what the last one said.
export function resume(tap, origin, quietly = false) {
  document.body.setAttribute("aria-busy", "true");
  const done = queue.then(() => converse(tap, origin, quietly ? () => {} : echo));
  // The caller gets the failure, and the next tap goes ahead.
  const last = (queue = done.catch(() => question.open && question.close()));
  last.then(() => queue === last && document.body.removeAttribute("aria-busy"));
  return done;
}

async function converse(first, origin, say) {
  document.querySelectorAll(".refusal").forEach((each) => each.replaceChildren());
  say({ lines: [] });
  try {
    return await questions(first, origin, say);
  } finally {
    // Players are no longer asked for the dice of a sheet that has gone.
    if (hadSheet) await post({ key: newKey() });
    hadSheet = false;
  }
}

async function questions(first, origin, say) {
  let [asked, tap] = [first, first];
  for (;;) {
    question.setAttribute("aria-busy", "true");
    const reply = await send(tap);
    if (reply.question || (reply.error && !reply.seen)) question.removeAttribute("aria-busy");
    if (reply.go) return location.assign(reply.go);
    if (reply.question) {
      asked = tap;
      question.innerHTML = reply.question;
      if (!question.open) question.showModal();
      question.querySelector("[autofocus]")?.focus();
    } else if (reply.error && question.open && !reply.seen) {
      refuse(reply, question);
    } else {
      if (reply.address && !page.dataset.address) return location.assign(reply.address);
      if (reply.address) goTo(reply.address);
      if (reply.panel) page.dispatchEvent(new CustomEvent("opens", { detail: reply.panel }));
      await catchUp();
      question.close();
      reply.error ? refuse(reply, origin) : say(reply);
      return !reply.error;
    }
    if (question.querySelector("#sheet")) {
      hadSheet = true;
      sheet.begin(asked);
    }
    if (!(tap = await answer(asked))) return false;
  }
}

// The tap with the answer in it, or nothing if the question is closed.
async function answer(tap) {
  const submit = await new Promise((done) => {
    question.onclose = () => question.open || done(null);
    question.onsubmit = done;
  });
  const dice = submit?.target.id === "sheet" && sheet.entries();
  if (submit) question.setAttribute("aria-busy", "true");
  await sheet.end();
  if (!submit) return null;
  const given = tapOf(submit.target, submit.submitter);
  if (dice) return { ...tap, ...dice, by_hand: given.by_hand ?? tap.by_hand };
  return { ...tap, ...given, forget: [], roster: tap.roster && { ...tap.roster, ...given.roster } };
}

export function refuse(reply, origin) {
  const zone = origin.isConnected && origin.closest(":has(> .refusal)");
  const slot = zone ? zone.querySelector(":scope > .refusal") : document.querySelector(".refusal");
  reply.html ? (slot.innerHTML = reply.html) : slot.replaceChildren(paragraph(reply.error));
  slot.scrollIntoView({ block: "nearest" });
  // A panel is not drawn again, so having read the news counts as having seen it.
  const panel = origin.closest("dialog [data-seen]");
  if (panel && reply.seen) panel.dataset.seen = JSON.stringify({ ...JSON.parse(panel.dataset.seen), ...reply.seen });
}

export function echo({ lines, read }) {
  const box = document.getElementById("echo");
  if (!box) return;
  box.hidden = !lines.length;
  box.className = read ? "read" : lines[0]?.startsWith("#") ? "ruled" : "";
  box.firstElementChild.replaceChildren(...lines.map((line) => paragraph(read ? line : line.trim())));
  if (read || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const told = lines.length && !box.offsetParent ? page.querySelectorAll(".log .ruling:first-of-type .hits li") : box.querySelectorAll("p");
  told.forEach((blow, n) => blow.animate({ opacity: [0, 1] }, { delay: Math.min(n * 160, 2500), duration: 200, fill: "backwards" }));
}

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}
