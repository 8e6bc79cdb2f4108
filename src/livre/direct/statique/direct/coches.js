// Les exercices résolus. Une coche ne vaut que pour le code que le correcteur a jugé.
import { FICHE, creer, nomDans, pageDe } from "direct/fiche";
import { ecrire, lire } from "direct/memoire";

/** Note ce que le correcteur a dit de la cellule de ce rang, exécutée selon cette analyse. */
export function noterLeVerdict(rang, { codes, resumes }, juste) {
  const { nom } = FICHE.cellules[rang];
  if (!nom) return;
  const jugees = Object.fromEntries([...resumes[rang].prealables, rang].map((autre) => {
    const { cle, origine } = FICHE.cellules[autre];
    return [cle, codes[autre] === origine ? null : codes[autre]];
  }));
  const coche = { version: FICHE.exercices[nom].version, jugees };
  ecrire("coche", nom, juste && nomDans(codes[rang]) === nom ? coche : null);
}

export function resolu(nom) {
  const coche = lire("coche", nom);
  return coche?.version === FICHE.exercices[nom].version && Object.entries(coche.jugees)
    .every(([cle, code]) => (lire("code", cle)?.code ?? null) === code);
}

function marquer(element, texte, description) {
  const ancienne = element.querySelector(":scope > .coche");
  if ((ancienne?.textContent ?? "") === texte) return;
  ancienne?.remove();
  const dite = { role: "img", ariaLabel: description, title: description };
  if (texte) element.append(creer("span", { className: "coche", ...dite }, texte));
}

export function cocher(cellules) {
  for (const boite of document.querySelectorAll(".exercice")) {
    const siennes = cellules.filter(({ nom, element }) => nom && boite.contains(element));
    const finie = siennes.length > 0 && siennes.every(({ nom }) => resolu(nom));
    marquer(boite.querySelector(".titre"), finie ? "✓" : "", "résolu");
  }
  for (const lien of document.querySelectorAll("[class*='toctree-l'] > a")) {
    const page = !lien.hash && pageDe(lien.pathname);
    const noms = Object.keys(FICHE.exercices).filter((nom) => FICHE.exercices[nom].page === page);
    const faits = noms.filter(resolu).length;
    const texte = faits < noms.length ? `✓\u00a0${faits}/${noms.length}` : "✓";
    marquer(lien, faits ? texte : "", `exercices résolus : ${faits} sur ${noms.length}`);
  }
}
