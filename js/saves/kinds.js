/** How Saves shows and opens runs, and the files that the user keeps there. */

import { pictureOf } from "../board/poster.js";
import { thumbnail } from "../board/thumbnail.js";
import { isReferable, usersOf } from "../data/bytes.js";
import { attach, keptWords } from "../data/index.js";
import { phrase } from "../page/language.js";
import { notify } from "../page/notices.js";
import { openBytes } from "../patterns/open.js";
import { ask } from "../session/session.js";
import { kinds, newId, store } from "../store/index.js";
import { isOnBoard } from "./autosave.js";
import { openSave } from "./resuming.js";
import { KINDS } from "./runs.js";

/** @import { Label } from "../store/store.js" */

/** A huge board has none. */
const NO_POSTER = { width: 0, height: 0, bits: "" };

/** @type {(label: Label, name: string) => Promise<unknown>} The next edit would replace an autosave. */
async function nameAutosave(label, name) {
  const stored = name && (await store.read(label.id));
  if (!stored) return;
  await store.put(KINDS.named, newId(), { ...label, title: name, key: "" }, stored.parts);
  if (store.saving.value && !isOnBoard(label.id)) await store.erase(label);
}

/** @param {File[]} files */
export async function keepFiles(files) {
  for (const file of files) {
    await ask("patterns.check_size", { size: file.size });
    const parts = { file: new Uint8Array(await file.arrayBuffer()) };
    await store.put("data", newId(), { title: file.name }, parts);
  }
}

export function declareKinds() {
  /** @param {Label} label */
  const picture = ({ facts }) => thumbnail(pictureOf(facts?.poster ?? NO_POSTER), 48);
  const run = { open: openSave, suffix: ".json", picture };
  const autosave = { ...run, rename: nameAutosave };
  kinds.set(KINDS.named, { ...run, name: phrase("Named saves", "命名存档") });
  kinds.set(KINDS.edited, { ...autosave, name: phrase("Autosaves", "自动存档") });
  kinds.set(KINDS.played, { ...autosave, name: phrase("Recently played", "最近播放") });
  kinds.set("data", {
    name: phrase("Data files", "数据文件"),
    suffix: "",
    open: async (label) => {
      const [name, bytes] = [
        `${label.name ?? label.title}`,
        (await store.read(label.id))?.parts.file,
      ];
      if (!isReferable(label)) return openBytes(bytes, name);
      if (await attach([{ name, bytes }])) notify(keptWords({ name }));
    },
    neededBy: usersOf,
  });
}
