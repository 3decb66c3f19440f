/**
 * The last resort, inlined in the page in syntax that any browser reads: if the page's own script
 * never ran, say why instead of showing "loading" for ever.
 */

window.addEventListener("load", function () {
  if ("lifeLabHasRun" in window) return;
  var recent = "DecompressionStream" in window;
  var message = document.createElement("p");
  var retry = document.createElement("button");
  message.setAttribute("role", "alert");
  message.style.cssText =
    "position:fixed;top:0;left:0;right:0;z-index:99;margin:0;padding:1em;background:#fff;color:#000";
  message.textContent = recent
    ? "Life Lab could not be loaded. 生命实验室加载失败。 "
    : "This browser is too old for Life Lab. 此浏览器版本过旧，无法运行生命实验室。 ";
  retry.textContent = "Try again 重试";
  retry.onclick = function () {
    location.reload();
  };
  message.appendChild(retry);
  document.body.appendChild(message);
  document.documentElement.setAttribute("data-state", "error");
});
