/** Bundles every script of the site. Takes the page's entry point; prints the bundles as JSON. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
/** @type {Record<string, string>} */
const bundles = { style: "" };
/** @type {Set<string>} The npm packages that went in, whose notices the site must carry. */
const packages = new Set();

/** @param {string} css A library's, with its fonts. It rides in the script, so both are one asset. */
const styling = (css) =>
  `document.head.appendChild(document.createElement("style")).textContent=${JSON.stringify(css)};`;

/**
 * @param {string} name
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(name, entry, options) {
  const { outputFiles = [], metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outdir: "out",
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    charset: "utf8",
    // Older syntax than Pyodide needs, so that an older browser gets as far as being told so.
    target: ["es2020", "chrome112", "firefox121", "safari16.4"],
    loader: {
      ".py": "text",
      ".txt": "text",
      ".svg": "dataurl",
      ".png": "dataurl",
      ".woff2": "dataurl",
    },
    ...options,
  });
  for (const { path, text } of outputFiles) {
    if (path.endsWith(".js")) bundles[name] = text + (bundles[name] ?? "");
    else if (name === "page") bundles.style = text;
    else if (name.startsWith("library-")) bundles[name] = (bundles[name] ?? "") + styling(text);
    else throw new Error(`Only the page and libraries may import CSS, but ${entry} does.`);
  }
  for (const input of Object.keys(metafile?.inputs ?? {})) {
    const found = /^(?!\(disabled\)).*?node_modules\/(.*node_modules\/)?((@[^/]+\/)?[^/]+)/.exec(
      input,
    );
    if (found) packages.add((found[1] ?? "") + found[2]);
  }
}

async function guard() {
  const source = readFileSync(`${root}/runtime/guard.js`, "utf8");
  bundles.guard = (await transform(source, { minify: true, target: "es5" })).code;
}

const libraries = existsSync(`${root}/libraries`) ? readdirSync(`${root}/libraries`) : [];
// The page is a classic script, which neither a wrong MIME type nor a sandbox stops. The marks that
// it and its style sheet leave are for runtime/guard.js.
const page = {
  footer: { js: "self.lifeLabHasRun=true;" },
  charset: /** @type {const} */ ("ascii"),
};

try {
  await Promise.all([
    guard(),
    bundle("page", process.argv[2], { format: "iife", ...page }),
    bundle("worker", "runtime/worker.js", { format: "esm", external: ["node:*", "ws"] }),
    bundle("service-worker", "offline/service-worker.js", { format: "iife" }),
    existsSync(`${root}/embed/life-lab.js`) &&
      bundle("element", "embed/life-lab.js", { format: "iife", charset: "ascii" }),
    ...libraries
      .filter((file) => file.endsWith(".js"))
      .map((file) =>
        bundle(`library-${file.slice(0, -3)}`, `libraries/${file}`, { format: "esm" }),
      ),
  ]);
  bundles.style += ":root{--styled:1}";
  const sorted = Object.fromEntries(Object.entries(bundles).sort());
  process.stdout.write(JSON.stringify({ bundles: sorted, packages: [...packages] }));
} catch (error) {
  // esbuild has printed its own errors already.
  if (!(error instanceof Error && "errors" in error)) console.error(String(error));
  process.exitCode = 1;
}
