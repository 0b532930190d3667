// Arranges the cards to fill a wide screen, as large as they can be without scrolling.

const WIDE = matchMedia("(min-width: 900px)");
const CARD = { width: 19.5, height: 10 }; // The least that a card needs, in em.
const SMALL_CARD = { width: 12.5, height: 5.6 };
const SMALLEST = 13; // In pixels. Below this, scrolling is the lesser evil.
const TURN = 7000; // Milliseconds.

let kept = null;

export function fit(page) {
  const board = page.querySelector(".board");
  const feed = page.querySelector(".feed");
  page.classList.toggle("fitted", Boolean(board) && WIDE.matches);
  if (!board) return;
  board.style.fontSize = feed.style.fontSize = "";
  if (!WIDE.matches) return;
  const rem = parseFloat(getComputedStyle(page).fontSize);
  arrange(board, rem * 1.8);
  const latest = feed.firstElementChild;
  shrink(feed, rem, () => latest.offsetHeight > feed.clientHeight - 2 * rem);
  sayWhatIsLeft(feed);
}

// No one stands by a TV to scroll it, so a ruling that doesn't fit turns its own pages.
setInterval(() => {
  const feed = document.querySelector(".fitted .feed");
  if (!feed || feed.matches(":hover, :focus-within")) return;
  if (feed.firstElementChild.offsetHeight <= feed.clientHeight) return;
  feed.scrollTop = linesBelow(feed) ? feed.scrollTop + feed.clientHeight * 0.8 : 0;
  sayWhatIsLeft(feed);
}, TURN);

function linesBelow(feed) {
  const sign = feed.querySelector(".more").getBoundingClientRect();
  const lines = feed.firstElementChild.querySelectorAll(":scope > p, .hits li");
  return [...lines].filter((line) => line.getBoundingClientRect().bottom > Math.min(sign.top, feed.getBoundingClientRect().bottom)).length;
}

function sayWhatIsLeft(feed) {
  const left = linesBelow(feed);
  feed.querySelector(".more").textContent = left ? `▾ ${left} more` : "";
}

function arrange(board, largest) {
  const sides = [...board.querySelectorAll(".side")];
  const counts = sides.map((side) => side.children.length);
  const apply = ({ columns, size }) => {
    const rows = counts.map((count, n) => Math.ceil(count / columns[n]));
    sides.forEach((side, n) => {
      side.style.setProperty("--columns", columns[n]);
      side.classList.toggle("tall", rows[n] > 2 && rows[n] === Math.max(...rows));
    });
    return { columns, size: shrink(board, size, () => board.scrollHeight > board.clientHeight) };
  };
  // A layout stays for as long as it fits, so that cards don't move at every blow.
  const stage = [document.title, innerWidth, innerHeight, board.children.length, counts].join();
  if (kept && kept.stage === stage && apply(kept).size === kept.size) return;
  // Cards differ in height, so the likeliest layouts are tried, and the roomiest is kept.
  const [best] = layouts(counts, board, largest).slice(0, 3).map(apply).sort(roomiestFirst);
  kept = best && { ...apply(best), stage };
}

function layouts(counts, board, largest) {
  const found = new Map();
  const card = board.classList.contains("crowded") ? SMALL_CARD : CARD;
  for (let rows = 1; rows <= Math.max(...counts); rows++) {
    const columns = counts.map((count) => Math.ceil(count / rows));
    const across = board.clientWidth / (columns.reduce((a, b) => a + b) * card.width + 2);
    const size = Math.min(largest, across, board.clientHeight / (rows * card.height));
    if (across >= SMALLEST && !found.has(`${columns}`)) found.set(`${columns}`, { columns, size });
  }
  return [...found.values()].sort(roomiestFirst);
}

const roomiestFirst = (one, other) => other.size - one.size;

function shrink(element, from, overflows) {
  for (let size = Math.max(SMALLEST, Math.floor(from)); ; size--) {
    element.style.fontSize = `${size}px`;
    if (size === SMALLEST || !overflows()) return size;
  }
}
