// Buttons, forms and panels. The server's markup says what each one does.

import "./aiming.js";
import "./keys.js";
import "./slips.js";
import { forecast } from "./forecast.js";
import { tapOf } from "./forms.js";
import { offer } from "./line.js";
import { remember } from "./memory.js";
import { byHand, echo, perform, refuse, resume } from "./taps.js";
import { get, unanswered } from "./wire.js";

const REST = 600; // Milliseconds within which a button won't do the same again.
const LARGEST_ROSTER = 10_000_000;

const page = document.getElementById("page");
const panel = document.getElementById("panel");
const resting = new Map();
let opened = null;

const fetchPanel = (address) => get(`/console/panel/${address}${address.includes("?") ? "&" : "?"}fight=${page.dataset.fight ?? ""}`);

async function open(address, origin) {
  const reply = await fetchPanel(address);
  reply.error ? refuse(reply, origin) : show(address, reply.html);
  page.dispatchEvent(new Event("opened"));
}

function show(address, html) {
  const summaries = () => [...panel.querySelectorAll("summary")];
  const unfolded = panel.open && address === opened && summaries().find((each) => each.parentElement.open)?.textContent;
  [opened, panel.innerHTML] = [address, html];
  summaries().find((each) => each.textContent === unfolded)?.click();
  if (!panel.open) panel.showModal();
  mark();
  const first = panel.querySelector("[autofocus]") ?? panel.querySelector(".primary") ?? panel.querySelector("button");
  first.focus({ preventScroll: !first.autofocus });
  if (first.matches("input")) first.select();
  forecast();
}

async function act(tap, origin) {
  // A button may have come to say something else since it was last pressed.
  if (resting.get(origin) === JSON.stringify(tap)) return;
  const inPanel = panel.contains(origin);
  const next = origin.closest("[data-stay]") ? opened : origin.closest("[data-then-open]")?.dataset.thenOpen;
  const isDetour = "detour" in origin.dataset;
  resting.set(origin, JSON.stringify(tap));
  const slip = new Promise((wake) => setTimeout(wake, REST));
  try {
    const movesOn = "movesOn" in origin.dataset;
    const done = await perform(tap, origin);
    if (done && inPanel && isDetour) await keepEntries();
    else if (done && inPanel) next ? await open(next, origin) : panel.close();
    // An attack that ends a turn passes it on.
    const follows = done && movesOn && page.querySelector("[data-follows]");
    if (follows) await perform(JSON.parse(follows.dataset.tap), follows, undefined, { quietly: true });
    if (done) await slip;
  } finally {
    if (resting.get(origin) === JSON.stringify(tap)) resting.delete(origin);
  }
}

// What stood in a form's way has been dealt with. The form stays as it is filled in, and has seen that.
async function keepEntries() {
  const fresh = Object.assign(document.createElement("div"), { innerHTML: (await fetchPanel(opened)).html ?? "" });
  Object.assign(panel.firstElementChild.dataset, fresh.firstElementChild?.dataset);
}

async function upload(file, origin) {
  if (!file) return;
  if (file.size > LARGEST_ROSTER) return refuse({ error: `${file.name} is over 10 MB, which is too large for a roster.` }, origin);
  const reader = new FileReader();
  const kind = (panel.open && panel.querySelector("[data-kind]")?.value) || null;
  reader.onload = () => act({ roster: { source: file.name, default: kind, data: reader.result.split(",")[1] ?? "" } }, origin);
  reader.onerror = () => refuse({ error: `${file.name} can't be read (${reader.error.message}).` }, origin);
  reader.readAsDataURL(file);
}

function copy(button) {
  const text = button.parentElement.querySelector("textarea, input");
  text.select();
  // The newer clipboard is kept from pages that come over a room's network.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy it from the box";
}

// A key of a number pad. The one that types nothing rubs out.
function type(input, key) {
  input.value = key ? input.value + key : input.value.slice(0, -1);
  input.focus();
}

function mark() {
  for (const each of document.querySelectorAll("[data-dice]")) each.setAttribute("aria-pressed", each.dataset.dice === byHand());
  const whose = page.querySelector("[data-whose-dice]");
  if (whose) whose.textContent = { none: ": Scarbook", players: ": players", all: ": by hand" }[byHand()];
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { tap, panel: address, line, close, copies, dice, types } = button?.dataset ?? {};
  if (tap || address) button.closest("#question")?.close();
  if (tap) act(JSON.parse(tap), button);
  if (address) open(address, button);
  if (copies !== undefined) copy(button);
  if (types !== undefined) type(button.parentElement.querySelector("input"), types);
  if (close !== undefined || line) button.closest("dialog")?.close();
  if (close !== undefined && button.closest("#echo")) echo({ lines: [] });
  if (line) offer(line.trimStart());
  if (dice) remember("localStorage", "by hand", dice);
  mark();
});
document.addEventListener("submit", (submit) => {
  if (submit.defaultPrevented) return;
  submit.preventDefault();
  const form = submit.target;
  if (form.dataset.opens) open(`${form.dataset.opens}?${new URLSearchParams(new FormData(form))}`, form);
  else act(tapOf(form, submit.submitter), form);
});
document.addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    upload(target.files[0], target);
    target.value = "";
  }
  if (!("previews" in target.dataset)) return;
  target.closest("fieldset").lastElementChild.value = "";
  target.form.querySelector("[data-again]").click();
});
if (document.getElementById("line")) {
  addEventListener("dragover", (drag) => drag.dataTransfer.types.includes("Files") && drag.preventDefault());
  addEventListener("drop", (drop) => {
    if (!drop.dataTransfer.files.length) return;
    drop.preventDefault();
    upload(drop.dataTransfer.files[0], panel.open ? panel.firstElementChild : page.querySelector(".dock"));
  });
}
page.addEventListener("shown", mark);
page.addEventListener("opens", ({ detail }) => open(detail, page));
mark();
// A card on one of the GM's other pages leads to its menu here.
const card = new URLSearchParams(location.hash.slice(1)).get("card");
if (card) {
  history.replaceState(history.state, "", location.search);
  open(`card?${new URLSearchParams({ who: card })}`, page);
}
if (unanswered()) resume(unanswered(), page.querySelector(".dock") ?? page);
