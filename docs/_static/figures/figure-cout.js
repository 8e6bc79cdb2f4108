/* Le coût : le jeu est fixé, θ suit l'entraînement, et il en sort un seul nombre. */
"use strict";

Figures.scripts["figure-cout"] = async ({ entrees, exemples, taille, epoques }) => {
  await Figures.charger("cours.css", "cours.js", "graphique.js");
  const { html, symbole, chiffre, ACTUELLE, ANCIENNE, BRIQUE } = Figures;
  const [couts, rangs] = [epoques.map(({ cout }) => cout), [...epoques.keys()]];
  const graphique = new Figures.Graphique();
  const panneau = {
    hauteur: 1.7,
    resume: `Le coût selon l’époque, de ${epoques[0].texte} à ${epoques.at(-1).texte}`,
    x: { titre: "époque (un passage sur tout le jeu)", bornes: [0, rangs.at(-1)] },
    y: { titre: "coût", bornes: [Math.min(...couts) / 2, Math.max(...couts) * 2], log: true },
  };
  const [vecteur, sortie, annonce] = [html("div.vecteur"), html("b.nombre"), Figures.annonce()];

  const curseur = Figures.curseur("θ varie", (epoque) => {
    const { cout, texte, fin } = epoques[epoque];
    vecteur.replaceChildren(...["⋮", ...fin].map((nombre) => html("span", {}, nombre)));
    sortie.textContent = texte;
    annonce.textContent = `Le coût vaut ${texte}.`;
    const marques = [
      { ...ANCIENNE, x: rangs, y: couts },
      { ...ACTUELLE, x: rangs.slice(0, epoque + 1), y: couts.slice(0, epoque + 1) },
      { genre: "points", couleur: BRIQUE, rayon: 6, x: [epoque], y: [cout] },
    ];
    graphique.peindre({ ...panneau, marques });
    return epoque ? `après l’époque ${epoque}` : "avant l’entraînement";
  });
  curseur.placer(0, epoques.length);
  graphique.suivre((epoque) => curseur.placer(Math.round(epoque)));
  annonce.classList.add("invisible");

  const cotes = [[`${entrees} nombres`, vecteur], ["1 nombre", sortie]];
  const apercu = html("span", { "aria-hidden": true }, ...exemples.slice(0, 5).map(chiffre), "…");
  const jeu = html("p.jeu", {}, html("b", {}, `Fixé\u00a0: le jeu de ${taille} images`), apercu);
  const boite = Figures.boite("C", symbole("D", "ronde"), ...cotes);
  return [html("div.du-cout", {}, curseur, boite, annonce, jeu, graphique.element)];
};
