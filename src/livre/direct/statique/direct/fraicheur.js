// Un résultat est-il encore celui du code que montre la page ?
//
// Seul Python connaît les dépendances. Une « analyse » est ce qu'il en a dit (plan.py) pour un état
// de la page : { codes, resumes }. Entre deux analyses, le doute compte contre le résultat.
import { FICHE } from "direct/fiche";
import { ecrire, lire } from "direct/memoire";

export const DU_LIVRE = { codes: FICHE.cellules.map((c) => c.origine), resumes: FICHE.resumes };
// Un nom que l'on ne fait qu'appeler n'est ni défini ni modifié.
const MOT = /(?<=\b(?:def|class)[\s\\]+)\p{XIDC}+|\p{XIDC}+(?![\p{XIDC}(])/gu;
const ETOILE = /\bimport[\s\\]*\*/;
const ENTETE = /^(((from|import) [\w., ]+)?\n)*/;

// Les versions d'une cellule, moins les importations par lesquelles elles commencent toutes.
function sansEntete(versions) {
  const [entete] = versions[0].match(ENTETE);
  const commune = versions.every((version) => version.startsWith(entete));
  return versions.map((version) => version.slice(commune ? entete.length : 0)).join("\n");
}

// Le même code ne donne pas toujours les mêmes valeurs : il peut tirer au hasard, sans graine.
const dernieres = new Map(); // pour l'empreinte d'une cellule, la somme de ce qu'elle a défini
export const noterLesValeurs = (empreinte, somme) => dernieres.set(empreinte, somme);

/** Une fonction qui dira si cette cellule, ou l'un de ses préalables, a pris d'autres valeurs. */
export function guetter(rang, { resumes }) {
  const empreintes = [...resumes[rang].prealables, rang].map((autre) => resumes[autre].empreinte);
  const sommes = () => String(empreintes.map((empreinte) => dernieres.get(empreinte)));
  const lues = sommes();
  return () => sommes() !== lues;
}

export function retenir(analyse) {
  ecrire("analyse", FICHE.page, { ...analyse, edition: FICHE.edition });
}

/** Une fonction qui dit si le résultat d'une cellule, né de telle analyse, tient pour ces codes. */
export function juger(codes) {
  const derniere = lire("analyse", FICHE.page);
  const recentes = derniere?.edition === FICHE.edition ? [derniere] : [];

  // Ce que cette analyse dit de la cellule vaut encore si rien de ce qui a changé ne peut l'atteindre.
  const vaut = (analyse, rang) => analyse.codes.slice(0, rang + 1).every((ancien, autre) => {
    if (ancien === codes[autre]) return true;
    if (autre === rang || !analyse.resumes) return false;
    const { prealables, noms } = analyse.resumes[rang];
    const texte = sansEntete([ancien, codes[autre], DU_LIVRE.codes[autre]]).normalize("NFKC");
    const cite = texte.match(MOT)?.some((mot) => noms.includes(mot));
    return !prealables.includes(autre) && !cite && !ETOILE.test(texte);
  });

  return (rang, sienne) => vaut(sienne, rang) || [...recentes, DU_LIVRE].some((analyse) => (
    analyse.resumes[rang].empreinte === sienne.resumes?.[rang].empreinte && vaut(analyse, rang)
  ));
}
