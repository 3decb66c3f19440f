/** Compiles Python sources with Pyodide, for py/tools/bytecode.py. JSON in, JSON out. */

import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const COMPILE = `
import ast, base64, json, marshal
from importlib.util import MAGIC_NUMBER

# Flags of PEP 552: hash-based and unchecked, so the source is never looked at.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

def bare(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        has_body = isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
        if has_body and ast.get_docstring(node):
            node.body[0].value.value = ""
    return ast.unparse(tree).encode()

def compile_all(request):
    request = json.loads(request)
    compiled = {}
    for name, source in request["sources"].items():
        source = base64.b64decode(source)
        if request["form"] == "bare source":
            made = bare(source)
        else:
            optimize = 2 if request["form"] == "bare bytecode" else 0
            code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
            made = HEADER + marshal.dumps(code)
        compiled[name] = base64.b64encode(made).decode()
    return json.dumps(compiled)

compile_all
`;

const request = await text(process.stdin);
// Lines are kept. Columns only serve to underline a source, which is not shipped.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdLibURL: process.argv[2], env });
try {
  process.stdout.write(pyodide.runPython(COMPILE)(request));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
