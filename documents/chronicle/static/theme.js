// Light or dark, as the device has it, until the reader chooses. And a link into a fold opens it.

(() => {
  const root = document.documentElement;
  // A browser may refuse storage to a page from a folder. The choice then lasts for this page.
  const stored = (use) => { try { return use(localStorage); } catch { return null; } };
  const chosen = stored((storage) => storage.getItem("scarbook-theme"));
  root.dataset.theme = chosen || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  function unfold() {
    const target = document.getElementById(location.hash.slice(1));
    if (!target?.closest("details")) return;
    target.closest("details").open = true;
    target.scrollIntoView({ block: "center" });
  }

  addEventListener("hashchange", unfold);
  addEventListener("beforeprint", () => document.querySelectorAll(".fold").forEach((each) => (each.open = true)));
  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    button.hidden = false;
    button.onclick = () => {
      root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
      stored((storage) => storage.setItem("scarbook-theme", root.dataset.theme));
    };
    unfold();
  });
})();
