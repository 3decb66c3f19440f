/** The script of the harness page (py/tools/harness): the runtime's interface, as globals. */

import { keepOffline } from "../offline/index.js";
import { loadLibrary, singleFileUrl } from "../runtime/assets.js";
import { startPython } from "../runtime/python.js";

Object.assign(self, { keepOffline, loadLibrary, singleFileUrl, startPython });
