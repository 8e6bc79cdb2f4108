// Hors du fil de la page : démarre Pyodide, puis lui confie les cellules.
const adresse = (relative) => new URL(relative, import.meta.url).href;
const envoyer = (...message) => postMessage(message);
const signaler = (erreur) => envoyer("panne", String(erreur).slice(0, 300));
let seance = null;

async function obtenir(relative, options) {
  const reponse = await fetch(adresse(relative), options);
  if (!reponse.ok) throw new Error(`${relative} : erreur ${reponse.status}`);
  return reponse;
}

// Python attend ce fichier au milieu d'un « open » : la requête doit être synchrone.
function telecharger(pyodide, chemin, relative) {
  envoyer("chargement", `Téléchargement de ${chemin.split("/").pop()}…`);
  const requete = new XMLHttpRequest();
  requete.open("GET", adresse(relative), false);
  requete.responseType = "arraybuffer";
  try {
    requete.send();
  } catch {
    return false;
  }
  if (requete.status !== 200) return false;
  pyodide.FS.writeFile(chemin, new Uint8Array(requete.response));
  envoyer("chargement", "");
  return true;
}

// Quand son WebAssembly n'arrive pas, Pyodide l'écrit dans la console, puis attend sans fin.
const instancier = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parametres) => instancier(...parametres).catch(signaler);
onunhandledrejection = (evenement) => {
  evenement.preventDefault();
  signaler(evenement.reason);
};

async function demarrer() {
  const manifeste = await (await obtenir("manifeste.json", { cache: "no-cache" })).json();
  const [pyodide, ...archives] = await Promise.all([
    import(adresse(manifeste.pyodide)).then((m) => m.loadPyodide({ env: manifeste.variables })),
    ...[manifeste.archive, ...manifeste.roues].map(async (a) => (await obtenir(a)).arrayBuffer()),
  ]);
  envoyer("chargement", "Chargement des bibliothèques…");
  for (const archive of archives) {
    pyodide.unpackArchive(archive, "zip", { extractDir: manifeste.modules });
  }
  pyodide.pyimport("sys").path.insert(0, manifeste.modules);
  pyodide.pyimport("moteur.distants").annoncer(
    Object.keys(manifeste.distants),
    (chemin) => telecharger(pyodide, chemin, manifeste.distants[chemin]),
  );
  pyodide.pyimport("moteur.partage").partager(...manifeste.partages);
  envoyer("chargement", "");
  return pyodide.pyimport("moteur.canal").ouvrir((message) => postMessage(JSON.parse(message)));
}

onmessage = async ({ data: { methode, parametres } }) => {
  try {
    seance ??= await demarrer();
    envoyer("debut");
    seance(methode, JSON.stringify(parametres));
  } catch (erreur) {
    signaler(erreur);
  }
};
