// Usage: node compile.mjs PYODIDE FOLDER
// Replaces each Python file in FOLDER with its bytecode. Only Pyodide's own version of Python can write that.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: home });
pyodide.mountNodeFS("/sources", folder);
const script = `
import py_compile
from pathlib import Path

for source in list(Path("/sources").rglob("*.py")):
    py_compile.compile(
        source,
        source.with_suffix(".pyc"),
        str(source.relative_to("/sources")),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`;
try {
  pyodide.runPython(script);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
