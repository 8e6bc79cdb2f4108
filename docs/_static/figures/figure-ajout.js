/* Ajouter une image : dans le modèle à deux classes, toute la courbe change, et son arg min. */
"use strict";

Figures.scripts["figure-ajout"] = ({ thetas, jeux, maximum }) => {
  const { html } = Figures;
  const sommet = Math.max(...jeux["0,1"].courbe);
  const repere = new Figures.Repere(
    "Le coût selon θ. La phrase qui suit dit où est son minimum.",
    { titre: "θ", bornes: [thetas[0], thetas.at(-1)] },
    { titre: "coût", bornes: [0, sommet / 2] },
  );
  const [ancienne, actuelle] = ["ancienne", "brique"].map((nom) => repere.courbe(nom, [], []));
  const [aplomb, point] = [repere.trait("aplomb", 0, 0, 0, 0), repere.point("fond", 0, 0)];
  const [liste, legende, annonce] = [html("p.etiquettes"), html("p.legende"), Figures.annonce()];
  let etiquettes = [];

  const lire = (jeu) => jeux[[0, 1].map((c) => jeu.filter((e) => e === c).length)];
  const bouton = (texte, suite, attributs = {}) => {
    const element = html("button", { type: "button", ...attributs }, texte);
    element.onclick = () => lire(suite()) && changer(suite());
    return Object.assign(element, { suite });
  };
  const ajouter = (c) => bouton(`Ajouter un ${c}`, () => [...etiquettes, c]);
  const retirer = (c) => bouton(`Retirer un ${c}`, () =>
    etiquettes.includes(c) ? etiquettes.toSpliced(etiquettes.lastIndexOf(c), 1) : []);
  const boutons = [ajouter(0), ajouter(1), retirer(0), retirer(1)];

  function changer(suite) {
    const [avant, { courbe, fond, argmin, cout }] = [etiquettes, lire(suite)];
    etiquettes = suite;
    repere.courbe(ancienne, thetas, lire(avant)?.courbe ?? []);
    repere.courbe(actuelle, thetas, courbe);
    for (const marque of [aplomb, point]) marque.style.display = fond ? "" : "none";
    if (fond) {
      repere.trait(aplomb, fond[0], 0, ...fond);
      repere.point(point, ...fond);
    }
    const pastilles = suite.flatMap((c) => [" ", html(`span.classe-${c}`, {}, c)]);
    liste.replaceChildren("Étiquettes\u00a0:", ...pastilles);
    legende.replaceChildren(html("span.brique", {}, "ce jeu"));
    if (avant.length) legende.append(html("span.ancienne", {}, "le jeu précédent"));
    const cote = suite[0] ? "augmente" : "diminue";
    annonce.replaceChildren(
      html("span.invisible", {}, `Étiquettes ${suite.join(", ")}. `),
      html("b", {}, fond ? `arg min = ${argmin}.` : "L’arg min est vide."),
      fond ? ` Le coût y vaut ${cout}.` : ` Le coût baisse sans fin quand θ ${cote}.`,
      suite.length === maximum ? ` La figure s’arrête à ${maximum} images.` : "",
    );
    // À la différence de « disabled », cet attribut laisse au bouton le focus du clavier.
    for (const b of boutons) b.setAttribute("aria-disabled", !lire(b.suite()));
  }

  changer([1]);
  return [html("div.boutons", {}, ...boutons), liste, repere.element, legende, annonce];
};
