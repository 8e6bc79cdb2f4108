// Ce que le navigateur garde pour ce livre, sous « livre:<racine>:<genre>:<clé> », en JSON.
//   code     { page, origine, code } : le code du lecteur, et celui du livre qu'il a remplacé
//   coche    ce qui a valu un « juste » à un exercice (voir coches.js)
//   analyse  ce que Python a dit en dernier des dépendances d'une page (voir fraicheur.js)
import { RACINE } from "direct/fiche";

const PREFIXE = `livre:${RACINE.pathname}:`;
const refusees = new Map(); // ce que le navigateur n'a pas voulu garder vit autant que la page

// Un navigateur peut interdire le stockage, ou ne plus avoir de place.
function tenter(action) {
  try {
    return action() ?? true;
  } catch {
    return null;
  }
}

export function lire(genre, cle) {
  const adresse = `${PREFIXE}${genre}:${cle}`;
  if (refusees.has(adresse)) return refusees.get(adresse);
  return tenter(() => JSON.parse(localStorage.getItem(adresse)) ?? false) || null;
}

/** Garde cette valeur, ou l'efface si elle est nulle. Faux si le navigateur refuse. */
export function ecrire(genre, cle, valeur) {
  const adresse = `${PREFIXE}${genre}:${cle}`;
  const garde = tenter(() => (
    valeur ? localStorage.setItem(adresse, JSON.stringify(valeur)) : localStorage.removeItem(adresse)
  ));
  if (garde) refusees.delete(adresse);
  else refusees.set(adresse, valeur);
  return Boolean(garde);
}

export const adresses = () => tenter(() => Object.keys(localStorage)) ?? [];

/** Tous les codes gardés pour ce livre, chacun avec sa clé. */
export function retouches() {
  const debut = `${PREFIXE}code:`;
  return [...new Set([...adresses(), ...refusees.keys()])]
    .filter((adresse) => adresse.startsWith(debut))
    .map((adresse) => adresse.slice(debut.length))
    .sort()
    .map((cle) => [cle, lire("code", cle)])
    .filter(([, retouche]) => retouche);
}

/** Range un code sous une clé qui n'est celle d'aucune cellule : sa page l'offrira à part. */
export const mettreDeCote = (retouche) => (
  ecrire("code", `ecart:${Date.now()}:${Math.random()}`, retouche)
);
