// Tells a browser that it is too old. It is ES5, so that one of any age can run it.

(function () {
  var script = document.querySelector("script[type=module]");
  var isNeeded = script && !/(status|manual)\.js/.test(script.src);
  // Both came with Safari 15, and with Chrome 93 and Firefox 91 at the latest.
  var isNewEnough =
    window.CSS && CSS.supports("aspect-ratio", "1") && new Error("", { cause: true }).cause;
  if (!isNeeded || isNewEnough) return;

  var notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.style.cssText = "padding: 1em; font-weight: bold; color: #fff; background: #a92c18";
  notice.textContent = document.querySelector("script[data-notice]").getAttribute("data-notice");
  document.body.insertBefore(notice, document.body.firstChild);
})();
