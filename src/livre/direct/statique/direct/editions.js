// Rend à chaque cellule le code qu'un lecteur a écrit pour elle dans une autre édition du livre.
import { FICHE, nomDans, pageDe } from "direct/fiche";
import { adresses, ecrire, lire, mettreDeCote, retouches } from "direct/memoire";

// Faux si le navigateur n'a pas gardé la copie : l'original doit alors rester.
function ranger(retouche, cle) {
  const occupante = lire("code", cle);
  if (occupante?.code === retouche.code) return true;
  return occupante ? mettreDeCote(retouche) : ecrire("code", cle, retouche);
}

const semblables = (origine) => FICHE.cellules.filter((cellule) => cellule.origine === origine);

// La première version rangeait le code seul sous « direct:<chemin>:<jumelle>:<code du livre> ».
function convertir(adresse) {
  const [, chemin, jumelle, origine] = adresse.match(/^direct:(.*?):(\d+):(.*)$/s) ?? [];
  const page = chemin && pageDe(chemin);
  if (!page) return;
  const retouche = { page, origine, code: localStorage.getItem(adresse) };
  // Seul son trou, « ... », y distingue un énoncé de sa solution.
  const nom = /^\s*\.\.\.$/m.test(origine) && nomDans(origine);
  const suivi = Object.hasOwn(FICHE.exercices, nom);
  if (!suivi && page !== FICHE.page) return;
  const cle = suivi ? `exercice:${nom}:0` : semblables(origine)[jumelle]?.cle;
  if (cle ? ranger(retouche, cle) : mettreDeCote(retouche)) localStorage.removeItem(adresse);
}

export function rattacher() {
  adresses().sort().forEach(convertir);
  for (const [cle, retouche] of retouches()) {
    if (FICHE.cellules.some((cellule) => cellule.cle === cle)) {
      // Un exercice a pu changer de page.
      if (retouche.page !== FICHE.page) ecrire("code", cle, { ...retouche, page: FICHE.page });
    } else if (retouche.page === FICHE.page && !cle.startsWith("ecart:") && !demenage(cle)) {
      // Une cellule a pu changer de clé sans changer de code, si son exercice a changé de titre.
      const libre = semblables(retouche.origine).find((cellule) => !lire("code", cellule.cle));
      if (libre && ecrire("code", libre.cle, retouche)) ecrire("code", cle, null);
    }
  }
}

/** L'autre page où se trouve l'exercice de cette clé, s'il n'est pas sur celle-ci. */
export function demenage(cle) {
  const [genre, nom] = cle.split(":");
  const page = genre === "exercice" && FICHE.exercices[nom]?.page;
  return page !== FICHE.page && page;
}
