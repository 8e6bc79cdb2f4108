// Le Python de la page, qui reçoit les appels l'un après l'autre.
import { Python } from "direct/demarrage";

const file = []; // le premier appel est en cours
let python = null, devance = false;

/** Démarre Python avant qu'on l'appelle. S'il échoue, le premier appel réessaiera, et dira pourquoi. */
export function devancer() {
  if (!devance) python ??= new Python(recevoir);
  devance = true;
}

/** La promesse de ce que renvoie cette méthode de la séance. Tout ce qui passe est du JSON.
 *
 * `ecouter(genre, ...contenu)` reçoit ce que dit Python, et trois messages du canal : « attente »
 * (avec le `rang` de l'appel en cours), « chargement » (avec un texte à montrer, vide à la fin) et
 * « debut ». `rang` est celui de la cellule qui appelle, et `signal` permet d'abandonner.
 */
export function appeler(methode, parametres, { rang, ecouter = () => {}, signal } = {}) {
  return new Promise((tenir, rompre) => {
    signal?.throwIfAborted();
    const appel = { methode, parametres, rang, ecouter, tenir, rompre };
    signal?.addEventListener("abort", () => abandonner(appel, signal.reason));
    if (file.push(appel) === 1) lancer();
    else ecouter("attente", file[0].rang);
  });
}

function abandonner(appel, raison) {
  appel.rompre(raison);
  if (appel === file[0]) {
    detruire();
    poursuivre();
  } else if (file.includes(appel)) file.splice(file.indexOf(appel), 1);
}

function lancer() {
  const [appel, ...suivants] = file;
  for (const suivant of suivants) suivant.ecouter("attente", appel.rang);
  python ??= new Python(recevoir);
  python.appeler(appel);
  try {
    sessionStorage.setItem("direct:python", "oui");
  } catch {
    // à la page suivante, Python attendra un clic
  }
}

function recevoir(genre, ...contenu) {
  if (genre === "panne") {
    file[0]?.rompre(new Error(...contenu));
    detruire();
    poursuivre();
  } else if (genre === "retour") {
    file[0].tenir(...contenu);
    poursuivre();
  } else file[0]?.ecouter(genre, ...contenu);
}

function poursuivre() {
  file.shift();
  if (file.length) lancer();
}

function detruire() {
  python?.detruire();
  python = null;
}

// Le navigateur garde en mémoire la page qu'on quitte : son Python s'ajouterait au suivant.
addEventListener("pagehide", () => {
  for (const appel of file.splice(0)) appel.rompre(new DOMException("", "AbortError"));
  detruire();
});
