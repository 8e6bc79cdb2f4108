// Le Python de la page : un seul travailleur, qui reçoit les demandes l'une après l'autre.
const PANNE = "Python n’a pas pu démarrer, ou s’est arrêté. Vérifiez votre connexion et la " +
  "mémoire que demande votre code, puis exécutez de nouveau.";
const file = []; // la première demande est en cours
let travailleur = null;

export function demander(demande) {
  file.push(demande);
  if (file.length === 1) lancer();
  else demande.attente(file[0].rang);
}

export function annuler(demande) {
  if (demande === file[0]) {
    detruire();
    conclure(true);
  } else {
    file.splice(file.indexOf(demande), 1);
    demande.fin(true);
  }
}

function lancer() {
  const [{ cellules, rang, progres }, ...suivantes] = file;
  for (const suivante of suivantes) suivante.attente(rang);
  if (!travailleur) {
    progres("Chargement de Python…");
    travailleur = new Worker(import.meta.resolve("direct/travailleur"), { type: "module" });
    travailleur.onmessage = ({ data }) => recevoir(...data);
    travailleur.onerror = (evenement) => {
      evenement.preventDefault();
      recevoir("panne", evenement.message);
    };
  }
  travailleur.postMessage({ cellules, rang });
}

function recevoir(genre, ...contenu) {
  if (genre === "panne") {
    file[0]?.erreur([PANNE, ...contenu].join("\n").trim());
    detruire();
  }
  if (genre === "panne" || genre === "fin") conclure(false);
  else file[0]?.[genre](...contenu);
}

function conclure(arretee) {
  file.shift()?.fin(arretee);
  if (file.length) lancer();
}

// Sans en-têtes que peu d'hébergeurs permettent, c'est la seule façon d'interrompre Python.
function detruire() {
  travailleur.onmessage = travailleur.onerror = null;
  travailleur.terminate();
  travailleur = null;
}
