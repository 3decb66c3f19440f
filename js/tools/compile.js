/** Compiles Python sources with Pyodide, for py/tools/bytecode.py. JSON in, JSON out. */

import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const COMPILE = `
import base64, json, marshal
from importlib.util import MAGIC_NUMBER

# Flags of PEP 552: hash-based and unchecked, so the source is never looked at.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

def compile_all(request):
    request = json.loads(request)
    compiled = {}
    for name, source in request["sources"].items():
        source = base64.b64decode(source)
        code = compile(source, name, "exec", dont_inherit=True, optimize=request["optimize"])
        compiled[name] = base64.b64encode(HEADER + marshal.dumps(code)).decode()
    return json.dumps(compiled)

compile_all
`;

const request = await text(process.stdin);
const pyodide = await loadPyodide({ stdLibURL: process.argv[2], env: { PYTHONHASHSEED: "0" } });
try {
  process.stdout.write(pyodide.runPython(COMPILE)(request));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
