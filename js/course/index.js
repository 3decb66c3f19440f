/** Lessons and hand-ins. docs/lessons.md says how they behave. */

import "./course.css";

import { phrase } from "../page/language.js";
import { addPanel } from "../page/panels.js";
import { addOpener } from "../patterns/open.js";
import { followDrawing } from "./drawings.js";
import { migrateCourse } from "./earlier.js";
import { openClasswork } from "./files.js";
import { buildHandIns } from "./hand-ins.js";
import { buildLessons } from "./lessons.js";
import { followLessonLinks } from "./links.js";
import { declareKinds } from "./opening.js";
import { installPredictions } from "./prediction.js";
import { followProgress } from "./progress.js";

export function installCourse() {
  const learn = /** @type {const} */ ({ tab: "learn" });
  addPanel({
    ...learn,
    id: "lessons",
    title: phrase("Lessons", "课程"),
    build: buildLessons,
  });
  addPanel({ ...learn, id: "hand-ins", title: phrase("Hand-ins", "作业"), build: buildHandIns });
  declareKinds();
  migrateCourse();
  installPredictions();
  addOpener(openClasswork);
  followLessonLinks();
  followDrawing();
  followProgress();
}
