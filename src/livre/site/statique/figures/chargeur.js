/* Le bouton d'un dessin charge ses données et son script, puis met la figure à sa place. */
"use strict";

const Figures = { donnees: {}, scripts: {} };

{
  const demandes = new Map();

  const charger = (adresse) => {
    if (!demandes.has(adresse)) {
      const balise = adresse.includes(".css?")
        ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: adresse })
        : Object.assign(document.createElement("script"), { src: adresse });
      demandes.set(adresse, new Promise((tenir, rompre) => {
        balise.onload = tenir;
        balise.onerror = () => {
          demandes.delete(adresse);
          rompre(new Error(adresse));
        };
      }));
      document.head.append(balise);
    }
    return demandes.get(adresse);
  };

  for (const bouton of document.querySelectorAll("button[data-figure]")) {
    const { figure: nom, fichiers } = bouton.dataset;
    const [figure, invitation] = [bouton.closest("figure"), bouton.textContent];
    const message = document.createElement("span");
    const scene = Object.assign(document.createElement("div"), { className: "scene" });
    message.setAttribute("role", "status");
    bouton.after(message);
    bouton.parentNode.hidden = false;

    const montrer = (animee) => {
      figure.classList.toggle("animee", animee);
      bouton.textContent = animee ? "Revenir au dessin" : invitation;
      message.textContent = "";
      if (animee) scene.querySelector("input:checked, [type=range], button").focus();
    };

    bouton.onclick = async () => {
      if (scene.isConnected) return montrer(!figure.classList.contains("animee"));
      message.textContent = "Chargement…";
      try {
        await Promise.all(fichiers.split(" ").map(charger));
      } catch {
        message.textContent = "La figure n’a pas pu être chargée. Réessayez.";
        return;
      }
      if (scene.isConnected) return; // un double clic
      scene.append(...Figures.scripts[nom](Figures.donnees[nom]));
      bouton.parentNode.before(scene);
      montrer(true);
    };
  }
}
