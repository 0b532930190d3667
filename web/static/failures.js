// A script that fails says so on the page. This one is no module, and is written for any browser,
// so that it runs where the others can't.

(function () {
  var ADVICE =
    " If you had just tapped, see in the log whether it was stored. If this goes on, reload." +
    " The console needs iOS or Safari 15.4, Chrome 108 or Firefox 121, or a later one.";

  function show(cause) {
    var notice = document.getElementById("failure") || document.createElement("p");
    notice.id = "failure";
    notice.setAttribute("role", "alert");
    notice.textContent = "This page has failed (" + cause + ")." + ADVICE;
    var dismiss = notice.appendChild(document.createElement("button"));
    dismiss.className = "button";
    dismiss.textContent = "Dismiss";
    dismiss.onclick = function () { notice.parentNode.removeChild(notice); };
    // All that is outside an open dialog is dimmed, and can't be tapped.
    var dialogs = document.querySelectorAll("dialog[open]");
    (dialogs[dialogs.length - 1] || document.body || document.documentElement).appendChild(notice);
  }

  addEventListener("error", function (event) {
    if (event.target.nodeName === "SCRIPT") show("a script did not load");
    // Browsers add scripts of their own to a page, and those are not ours to report.
    else if (event.filename && event.filename.indexOf(location.origin + "/static/") === 0) show(event.message);
  }, true);
  addEventListener("unhandledrejection", function (event) { show(event.reason); });
})();
