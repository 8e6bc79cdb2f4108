/* Des pertes au coût : leur histogramme, les images de chaque barre, et le coût de lots. */
"use strict";

Figures.scripts["figure-pertes"] = ({ moments }) => {
  const { html, chiffre, Repere } = Figures;
  const reseaux = Figures.choix([Figures.symbole("θ", "grasse")], Object.keys(moments), dessiner);
  const [haut, bas, titre] = [html("div"), html("div.lots"), html("p.legende")];
  const temoins = html("ul.temoins", { "aria-label": "Des images de cette barre, et leur perte" });
  const [surLaBarre, surLesLots] = [Figures.annonce(), Figures.annonce()];
  let moment, histogramme, rectangles, colonne, nuage, points;

  const bord = (rang) => (rang * moment.fin) / moment.barres.length;

  const barres = Figures.curseur("Pertes", (rang) => {
    const { effectif, texte, bords, exemples } = moment.barres[rang];
    rectangles.forEach((rectangle, i) => rectangle.classList.toggle("choisie", i === rang));
    histogramme.barre(colonne, bord(rang), bord(rang + 1), histogramme.y.bornes[1]);
    temoins.replaceChildren(...exemples.map((exemple) => html(
      "li", {}, chiffre(exemple), html("span", {}, `c = ${exemple.etiquette}`), exemple.perte)));
    const compte = effectif > 1 ? `${texte} images` : effectif ? "une seule image" : "aucune image";
    const n = exemples.length;
    const suite = effectif > n ? ` En voici ${n}, avec leur perte.` : "";
    surLaBarre.textContent = `Cette barre compte ${compte}.${suite}`;
    return `de ${bords[0]} à ${bords[1]}`;
  });

  const lots = Figures.curseur("Taille du lot", (rang) => {
    const { taille, couts, bruit, extremes: [petit, grand] } = moment.lots[rang];
    couts.forEach((cout, i) => nuage.point(points[i], cout, i + 1, 2.5));
    const etendue = petit === grand ? `valent tous ${petit}` : `vont de ${petit} à ${grand}`;
    surLesLots.replaceChildren(
      `Les coûts de ${couts.length} lots ${etendue}. `,
      html("b.insecable", {}, `Bruit mesuré\u00a0: ${bruit}`),
    );
    return `${taille} image${rang ? "s" : ""}`;
  });

  function dessiner() {
    moment = Object.values(moments)[reseaux.rang];
    const { cout, texte, fin } = moment;
    const effectifs = moment.barres.map(({ effectif }) => effectif);
    const bornes = [0.5, 1.6 * Math.max(...effectifs)];
    histogramme = new Repere(
      `L’histogramme des pertes, dont la moyenne est ${texte}`,
      { titre: "perte ℓ", bornes: [0, fin] },
      { titre: "images", bornes, log: true },
    );
    colonne = histogramme.barre("colonne", 0, 0, bornes[0]);
    rectangles = effectifs.map((effectif, i) =>
      histogramme.barre("barre", bord(i), bord(i + 1), Math.max(effectif, bornes[0])));
    histogramme.trait("brique", cout, bornes[0], cout, bornes[1]);
    histogramme.suivre((perte) => barres.placer(Math.floor(perte / bord(1))));

    const tirages = moment.lots[0].couts;
    nuage = new Repere(
      "Un point par lot, placé selon son coût",
      { titre: "coût d’un lot", bornes: [0, fin] },
      { bornes: [-5, tirages.length + 5] },
    );
    points = tirages.map(() => nuage.point("lot", cout, 0));
    nuage.trait("brique", cout, nuage.y.bornes[0], cout, nuage.y.bornes[1]);

    titre.replaceChildren(html("span.brique", {}, `coût du jeu\u00a0: ${texte}`));
    haut.replaceChildren(histogramme.element);
    bas.replaceChildren(nuage.element);
    barres.placer(effectifs.indexOf(Math.max(...effectifs)), effectifs.length);
    lots.placer(undefined, moment.lots.length);
  }

  dessiner();
  return [reseaux, haut, titre, barres, surLaBarre, temoins, html("hr"), lots, bas, surLesLots];
};
