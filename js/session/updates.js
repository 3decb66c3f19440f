/** Storing the site for offline use, and offering a new version without forcing it. */

import { keepOffline } from "../offline/index.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { notify } from "../page/notices.js";
import { singleFileUrl } from "../runtime/assets.js";
import { halt } from "./actions.js";
import { saveNow } from "./log.js";

/** @param {HTMLElement} smallPrint Where the page says that it works offline. */
export function offerOffline(smallPrint) {
  if (singleFileUrl) {
    const one = phrase("Download as one file", "下载单文件版");
    const licences = new URL("licences.txt", singleFileUrl).href;
    smallPrint.append(
      el("a", { href: singleFileUrl, download: "life-lab.html" }, one),
      el("a", { href: licences, target: "_blank" }, phrase("Licences", "许可证")),
    );
  }
  keepOffline({
    onReady: () => smallPrint.prepend(el("span", {}, phrase("✓ Ready offline", "✓ 可离线使用"))),
    onUpdate(apply) {
      const act = () => halt().then(saveNow).then(apply);
      const actions = [{ label: phrase("Update", "更新"), act }];
      notify(phrase("A new version is available.", "有新版本可用。"), { actions });
    },
  });
}
