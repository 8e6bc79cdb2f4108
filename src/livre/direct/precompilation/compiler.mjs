// Sous Node.js, fait tourner compilateur.py dans Pyodide, où `sources` s'appelle `racine`.
import { readFileSync } from "node:fs";

const [adresse, sources, racine, ...voulus] = process.argv.slice(2);
try {
  const pyodide = await (await import(adresse)).loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS(racine, sources);
  pyodide.runPython(readFileSync(new URL("compilateur.py", import.meta.url), "utf-8"));
  pyodide.globals.get("compiler")(racine, voulus);
} catch (erreur) {
  console.error(String(erreur)); // Node.js citerait la ligne fautive, longue d'un mégaoctet
  process.exit(1);
}
