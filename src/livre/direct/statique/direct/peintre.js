// Peint la figure qu'une cellule a décrite, avec les pièces de _static/figures.

export async function peindre(description, contexte) {
  const { panneaux = [], vignettes = [], legende = [], colonnes, note, sombres } = description;
  await Figures.charger("figures.css", "commandes.js");
  const { html } = Figures;
  if (description.tablette) {
    await Figures.charger("tablette.js");
    const appeler = (traits) => contexte.appeler(traits);
    return html("div.scene", {}, ...Figures.tablette(description.tablette, appeler));
  }
  await Figures.charger(
    ...(panneaux.length ? ["graphique.js"] : []),
    ...(JSON.stringify(description).includes("$") ? ["katex.js"] : []),
  );
  const scene = html("div.scene");
  if (legende.length) scene.append(Figures.legende(legende, sombres));
  if (vignettes.length) {
    const style = `--colonnes: ${Number(colonnes)}`;
    scene.append(html("div.vignettes", { style }, ...vignettes.map(Figures.vignette)));
  }
  const marge = Math.max(...panneaux.map(({ y }) => Figures.Graphique.marge(y)));
  scene.append(...panneaux.map((p) => new Figures.Graphique({ sombres, marge }).peindre(p)));
  if (note) scene.append(html("p.remarque", {}, note));
  return scene;
}
