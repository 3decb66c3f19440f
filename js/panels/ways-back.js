/** When the user's later changes leave the run, say so, and offer them back. */

import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";

/** @param {number} count */
const setAsideOffer = (count) => ({
  words: phrase(
    `You changed the past, so what you did later by hand was set aside (changes: ${count}).`,
    `你改动了过去，因此之后的 ${count} 处手动改动已被搁置。`,
  ),
  label: phrase("Keep them", "保留这些改动"),
  accept: () => change("board.keep_set_aside"),
});

const REPLAY_OFFER = {
  words: phrase(
    "Your changes of rule, board or parameters now hold from the start.",
    "你对规则、棋盘或参数的改动，现在从起点就生效。",
  ),
  label: phrase("Replay the changes", "重放这些改动"),
  accept: () => change("board.replay_changes", {}, { stop: true }),
};

export function offerWaysBack() {
  let withdraw = () => {};
  const left = partOf(reading, ({ number, setAside, rewound }) => ({ number, setAside, rewound }));
  left.subscribe(({ setAside, rewound }) => {
    withdraw();
    if (!setAside && !rewound) return;
    const { words, label, accept } = rewound ? REPLAY_OFFER : setAsideOffer(setAside);
    withdraw = notify(words, { actions: [{ label, act: () => accept().catch(complain) }] });
  });
}
