// Keeps the page current. The server renders everything; this only asks again and shows the answer.
// TVs run it too, so it and its imports use no syntax newer than 2018.

import { fit } from "./fit.js";
import "./vendor/morphdom-2.7.8.min.js";

const WAIT = 25; // Seconds that the server may hold a request while nothing changes.
const RETRY = 400; // Milliseconds between attempts while it is away.
const TROUBLE = {
  away: "Not connected, so this may be out of date. Trying again…",
  refused: "This link no longer works, so this is out of date. Ask the GM for the new one.",
};

const page = document.getElementById("page");
const notice = document.getElementById("connection");
const shown = { url: location.href, etag: null };
let wanted = location.href;
let waiting = null;
let bookmarking = null;
const hurried = [];

// Resolves once the page is as new as the server has it, or the server has failed to answer.
export function catchUp() {
  if (!page.hasAttribute("data-live") || document.hidden) return null;
  interrupt();
  return new Promise((done) => hurried.push(done));
}

function interrupt() {
  if (!waiting) return;
  waiting.moved = true;
  waiting.abort();
}

async function follow() {
  while (page.hasAttribute("data-live")) {
    // A browser has few connections to spare, so a tab that no one sees holds none.
    if (document.hidden) await event(document, "visibilitychange");
    const due = hurried.splice(0);
    const trouble = await refresh(due.length > 0);
    due.forEach((done) => done());
    const words = TROUBLE[trouble] || "";
    if (notice.textContent !== words) notice.textContent = words;
    if (trouble) await new Promise((wake) => setTimeout(wake, trouble === "away" ? RETRY : 2000));
  }
}

async function refresh(now) {
  const url = wanted;
  const known = !now && url === shown.url && shown.etag && !notice.textContent;
  const headers = known ? { "If-None-Match": shown.etag, Prefer: `wait=${WAIT}` } : {};
  const request = new AbortController();
  // Wi-Fi can drop without closing anything.
  const watchdog = setTimeout(() => request.abort(), (WAIT + 10) * 1000);
  waiting = known ? request : null;
  try {
    const response = await fetch(url, { headers, cache: "no-store", signal: request.signal });
    // The status may be 403 or 429, and a proxy can send either for reasons of its own.
    if (response.headers.get("WWW-Authenticate") === "Bearer") return "refused";
    if (response.status === 304) return null;
    // A proxy's own page of excuses may have a tag too.
    if (!response.headers.has("ETag") || [502, 504].includes(response.status)) return "away";
    const html = await response.text();
    Object.assign(shown, { url, etag: response.headers.get("ETag") });
    // Apart from this request, so that a failure to show it is reported, and not taken for a lost connection.
    Promise.resolve().then(() => show(new DOMParser().parseFromString(html, "text/html"), url));
    return null;
  } catch (error) {
    return request.moved ? null : "away";
  } finally {
    clearTimeout(watchdog);
  }
}

function show(fresh, url) {
  // Another game's campaign may have taken over the port, and it has styles of its own.
  // A console that began as a notice lacks its script.
  const lacksScripts = fresh.scripts.length > document.scripts.length;
  if (lacksScripts || fresh.documentElement.dataset.system !== document.documentElement.dataset.system) {
    return location.reload();
  }
  const cards = () => [...page.querySelectorAll(".card")];
  const before = new Map(cards().map((card) => [card.dataset.key, card.textContent]));
  const board = () => page.querySelector(".board") || {};
  const scrolled = board().scrollTop;
  document.title = fresh.title;
  morph(fresh.getElementById("page"));
  fit(page);
  if (scrolled) board().scrollTop = scrolled;
  showLocalTimes();
  // While the slider is being dragged, it is ahead of the page.
  if (slider() && url === wanted) slider().value = slider().defaultValue;
  cards().filter((card) => before.get(card.dataset.key) !== card.textContent).forEach(flash);
  page.dispatchEvent(new Event("shown"));
}

// The page is changed in place, so that focus, scrolling and a drag are not lost.
function morph(fresh) {
  const focused = document.activeElement;
  morphdom(page, fresh, {
    getNodeKey: (node) => node.matches && (node.matches(".card") ? node.dataset.key : node.getAttribute("id")),
    onBeforeElUpdated(old, next) {
      // What a script or a hand has put there is its own.
      if (old.dataset.keep && old.dataset.keep === next.dataset.keep) return false;
      if (old.matches("input") && old.value !== old.defaultValue) next.value = old.value;
      if (old.matches("details") && old.id === next.id) next.open = old.open;
      // Another ruling takes the place of this one, and is read from its beginning.
      if (old.dataset.key !== next.dataset.key) old.scrollTop = 0;
      return !old.isEqualNode(next);
    },
  });
  // A browser drops the focus of an element that is moved.
  if (focused && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function showLocalTimes() {
  for (const time of page.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

function flash(card) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  card.animate([{ backgroundColor: getComputedStyle(card).getPropertyValue("--found"), offset: 0 }], { duration: 1200, easing: "ease-out" });
}

const slider = () => page.querySelector(".scrubber [type=range]");
const event = (target, name) => new Promise((wake) => target.addEventListener(name, wake, { once: true }));

function stepBy(steps) {
  slider().stepUp(steps);
  const url = new URL(location.href);
  url.searchParams.set("step", slider().value);
  moveTo(url.href);
}

export function moveTo(url) {
  wanted = url;
  interrupt();
  // Safari refuses to change the address as often as a drag would have it.
  clearTimeout(bookmarking);
  bookmarking = setTimeout(() => history.replaceState(history.state, "", wanted), 300);
}

page.addEventListener("input", () => slider() && stepBy(0));
page.addEventListener("click", (click) => {
  const link = click.target.closest(".scrubber a");
  if (!link) return;
  click.preventDefault();
  stepBy(link.rel === "next" ? 1 : -1);
});
addEventListener("keydown", (key) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[key.key];
  if (steps && slider() && !key.target.matches("input") && !key.altKey && !key.metaKey) stepBy(steps);
});
addEventListener("resize", () => fit(page));
addEventListener("online", interrupt);
document.addEventListener("visibilitychange", interrupt);

showLocalTimes();
fit(page);
follow();
