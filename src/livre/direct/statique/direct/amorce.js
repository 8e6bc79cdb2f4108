// Le seul script chargé d'avance : il pose les boutons, et laisse le reste au premier clic.
// Ce n'est pas un module, pour qu'il tourne aussi dans une page ouverte depuis le disque.
(() => {
  const SANS_SERVEUR = "Cette page est ouverte depuis le disque, où le navigateur ne lance pas " +
    "Python. Dans le dossier du livre, tapez « livre serve » ou « make serve », puis ouvrez " +
    "l’adresse affichée.";
  const SANS_MODULE = "Les scripts de cette page n’ont pas pu être chargés. Rechargez-la.";
  const surDisque = location.protocol === "file:";
  let page = null; // une fois ce module chargé, un clic agit aussitôt, même si l'on part juste après
  const charger = async () => {
    if (!surDisque) page = await import("direct/page").catch(() => null);
  };
  const cause = () => import("direct/fiche")
    .then(({ causeDeLEchec }) => causeDeLEchec("direct/page"), () => SANS_MODULE);

  async function agir(element, action, ...details) {
    const etat = element.querySelector(".etat");
    if (action === "executer" && !element.matches(".occupee")) etat.textContent = "Préparation…";
    if (!page) await charger();
    if (page) await page.cellules.find((c) => c.element === element)[action](...details);
    else etat.textContent = surDisque ? SANS_SERVEUR : await cause();
  }

  // Un téléphone n'ouvre son clavier que pendant le geste : un champ invisible prend donc le focus
  // aussitôt, et garde ce qui se tape jusqu'à l'arrivée de l'éditeur.
  async function modifier(element, position) {
    const tampon = Object.assign(document.createElement("textarea"), {
      className: "tampon", ariaLabel: "Code", spellcheck: false, autocapitalize: "off",
    });
    element.querySelector(".commandes").append(tampon);
    tampon.focus({ preventScroll: true });
    await agir(element, "modifier", position, tampon);
    if (tampon === document.activeElement) element.querySelector("[name=modifier]").focus();
    tampon.remove();
  }

  // Le nombre de caractères du code qui précèdent le point touché.
  function positionDans(code, { clientX: x, clientY: y }) {
    const point = document.caretPositionFromPoint?.(x, y);
    const avant = document.caretRangeFromPoint?.(x, y) ?? new Range();
    if (point) avant.setEnd(point.offsetNode, point.offset);
    avant.setStart(code, 0);
    return avant.toString().length;
  }

  for (const [rang, element] of document.querySelectorAll(".cell.direct").entries()) {
    element.querySelector(".cell_input").insertAdjacentHTML("afterend", `
      <div class="commandes" role="group" aria-label="Cellule ${rang + 1}">
        <span class="etat" role="status"></span>
        <span class="suivi"></span>
        <button type="button" name="arreter" hidden>Arrêter</button>
        <button type="button" name="reinitialiser" hidden>Réinitialiser</button>
        <button type="button" name="modifier">Modifier</button>
        <button type="button" name="executer">Exécuter</button>
      </div>`);
    for (const bouton of element.querySelectorAll(".commandes button")) {
      const { name: action } = bouton;
      bouton.onclick = () => (action === "modifier" ? modifier(element) : agir(element, action));
    }
    const code = element.querySelector(".cell_input pre");
    // Comme dans l'éditeur, une ligne repliée garde son indentation. Aucune balise n'en couvre deux.
    const lignes = code.textContent.split("\n");
    code.innerHTML = code.innerHTML.replace(/.*\n/g, (ligne) => (
      `<span class="ligne" style="--retrait: ${lignes.shift().search(/[^ ]|$/)}ch">${ligne}</span>`
    ));
    code.onclick = (clic) => {
      if (getSelection().isCollapsed) modifier(element, positionDans(code, clic));
    };
  }

  // Le travail d'une autre visite, ou d'un autre onglet, s'affiche sans attendre un clic.
  function reprendre() {
    try {
      if (Object.keys(localStorage).some((cle) => /^(direct|livre):\//.test(cle))) charger();
    } catch {
      // Le navigateur refuse le stockage : il n'y a rien à reprendre.
    }
  }
  addEventListener("storage", reprendre);
  addEventListener("pageshow", reprendre);
  reprendre();
})();
