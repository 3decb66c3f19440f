/** Puts the page together and paints it while Python downloads. */

import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/drawer.css";
import "./styles/panels.css";
import "./styles/present.css";

import { installBoard } from "./board/index.js";
import { showPoster } from "./board/poster.js";
import { installCode } from "./code/index.js";
import { installCourse } from "./course/index.js";
import { installData } from "./data/index.js";
import { installEditing } from "./editing/index.js";
import { installEmbed, wantsPanel, whenWanted } from "./embed/index.js";
import { installExperiments } from "./experiments/index.js";
import { installPlots } from "./figures/plot.js";
import { installReport } from "./figures/report.js";
import { installGallery } from "./gallery/index.js";
import { installLab } from "./lab/index.js";
import { installManual } from "./manual/index.js";
import { embedded } from "./page/address.js";
import { buildMasthead } from "./page/masthead.js";
import { layOutPanels } from "./page/panels.js";
import { installPresent } from "./panels/present.js";
import { installRules, smallPrint } from "./panels/rules.js";
import { installTransport } from "./panels/transport.js";
import { installWorld } from "./panels/world.js";
import { installPatterns } from "./patterns/index.js";
import { prefetchPython } from "./runtime/python.js";
import { installSaves, savedRun } from "./saves/index.js";
import { installSensitivity } from "./sensitivity/index.js";
import { addressHasRun, openFirstRun } from "./session/first-run.js";
import { keepLog } from "./session/log.js";
import { running } from "./session/player.js";
import { poster } from "./session/readings.js";
import { completePython } from "./session/session.js";
import { offerOffline } from "./session/updates.js";
import { installShare } from "./share/index.js";

if (!embedded) prefetchPython();

buildMasthead();
installBoard();
installTransport();
showPoster(addressHasRun ? { ...poster.welcome, bits: "" } : poster.welcome);

installData();
installRules();
installPatterns();
installEditing();
installWorld();
installLab();
installSensitivity();
installExperiments();
installPlots();
installReport();
installSaves();
installCode();
installCourse();
installPresent();
installManual();
installShare();
installGallery();
installEmbed();
layOutPanels(wantsPanel);

keepLog(running);
whenWanted()
  .then(() => openFirstRun(savedRun))
  .then(completePython)
  .then(() => offerOffline(smallPrint));
