// Le seul script chargé d'avance : il pose les boutons, et laisse le reste au premier clic.
// Ce n'est pas un module, pour qu'il tourne aussi dans une page ouverte depuis le disque.
(() => {
  const SANS_SERVEUR = "Cette page est ouverte depuis le disque, où le navigateur ne lance pas " +
    "Python. Dans le dossier du livre, tapez « make serve », puis ouvrez l’adresse affichée.";
  const SANS_MODULE = "Le chargement a échoué. Vérifiez votre connexion, puis rechargez la page.";
  const exercices = [...document.querySelectorAll(".exercice")];
  const cellules = [];

  // La clé suit le texte de la cellule, et non son rang : une retouche ne passe pas à une voisine.
  function cleDe(origine) {
    const jumelles = cellules.filter((cellule) => cellule.origine === origine).length;
    return `direct:${location.pathname}:${jumelles}:${origine}`;
  }

  function retouche(cle) {
    try {
      return localStorage.getItem(cle);
    } catch {
      return null; // le navigateur refuse le stockage
    }
  }

  async function agir(cellule, action, ...details) {
    const etat = cellule.element.querySelector(".etat");
    if (location.protocol === "file:") {
      etat.textContent = SANS_SERVEUR;
      return;
    }
    if (action === "executer") etat.textContent = "Préparation…";
    const module = await import("direct/cellule").catch(() => null);
    if (module) await module.commandesDe(cellule, cellules)[action](...details);
    else etat.textContent = SANS_MODULE;
  }

  // Un téléphone n'ouvre son clavier que pendant le geste : un champ invisible prend donc le focus
  // aussitôt, et garde ce qui se tape jusqu'à l'arrivée de l'éditeur.
  async function modifier(cellule, position) {
    const tampon = Object.assign(document.createElement("textarea"), {
      className: "tampon", ariaLabel: "Code", spellcheck: false, autocapitalize: "off",
    });
    cellule.element.querySelector(".commandes").append(tampon);
    tampon.focus({ preventScroll: true });
    await agir(cellule, "modifier", position, tampon);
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
    const origine = element.querySelector(".cell_input pre").textContent.trimEnd();
    const cle = cleDe(origine);
    const cellule = {
      element, rang, origine, cle,
      code: retouche(cle) ?? origine,
      exercice: exercices.indexOf(element.closest(".exercice")),
      solution: element.closest(".solution") !== null,
    };
    cellules.push(cellule);
    element.querySelector(".cell_input").insertAdjacentHTML("afterend", `
      <div class="commandes" role="group" aria-label="Cellule ${rang + 1}">
        <span class="etat" role="status"></span>
        <button type="button" name="arreter" hidden>Arrêter</button>
        <button type="button" name="reinitialiser" hidden>Réinitialiser</button>
        <button type="button" name="modifier">Modifier</button>
        <button type="button" name="executer">Exécuter</button>
      </div>`);
    for (const bouton of element.querySelectorAll(".commandes button")) {
      bouton.onclick = () => (bouton.name === "modifier" ? modifier : (c) => agir(c, bouton.name))(cellule);
    }
    const code = element.querySelector(".cell_input pre");
    code.onclick = (clic) => getSelection().isCollapsed && modifier(cellule, positionDans(code, clic));
    if (cellule.code !== origine) agir(cellule, "reprendre");
  }
})();
