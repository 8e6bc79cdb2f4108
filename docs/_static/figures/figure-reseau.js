/* Le réseau : θ est fixé, l'image varie, et les probabilités la suivent. */
"use strict";

Figures.scripts["figure-reseau"] = ({ entrees, exemples, moments }) => {
  const { html, symbole, chiffre, choix } = Figures;
  const theta = () => symbole("θ", "grasse");
  const images = choix(["L’image varie"], exemples.map(chiffre), dessiner);
  const reseaux = choix(["Fixé\u00a0: ", theta()], Object.keys(moments), dessiner);
  const [entree, annonce] = [html("div.entree"), Figures.annonce()];
  const lignes = Object.values(moments)[0][0].q.map((_, classe) =>
    html("li", {}, html("span", {}, `${classe} `), html("span.jauge"), html("span")));
  const sortie = html("ul.probabilites", { "aria-label": "Probabilités des classes" }, ...lignes);
  images.classList.add("images");

  function dessiner() {
    const exemple = exemples[images.rang];
    const { q, textes, perte } = Object.values(moments)[reseaux.rang][images.rang];
    const c = exemple.etiquette;
    entree.replaceChildren(chiffre(exemple));
    lignes.forEach((ligne, classe) => {
      ligne.classList.toggle("juste", classe === c);
      ligne.style.setProperty("--part", q[classe]);
      ligne.lastChild.textContent = textes[classe];
    });
    annonce.replaceChildren(
      `Le réseau donne à l’étiquette ${c} la probabilité ${textes[c]}. `,
      html("b.insecable", {}, "Perte\u00a0: ", symbole("ℓ", "droite"), ` ≈ ${perte}`),
    );
  }

  dessiner();
  const cotes = [[`${entrees} nombres`, entree], [`${lignes.length} nombres`, sortie]];
  return [images, Figures.boite("f", theta(), ...cotes), annonce, reseaux];
};
