// En fin de page, un bouton donne le carnet Jupyter de la page avec le code du lecteur.
// `Carnet` vient de carnet.js, que chargent les pages qui en ont un.
import { creer } from "direct/fiche";
import { reliquats } from "direct/reliquats";
import { expliquer } from "direct/telechargement";

const etat = creer("span", { role: "status" });
const bouton = creer("button", { type: "button", className: "bouton" }, "Télécharger mon carnet, avec mon code");
const offre = creer("p", { className: "mon-carnet" }, bouton, etat);

// Le carnet a les cellules de la page dans le même ordre, parfois précédées d'un commentaire.
function remplir(carnet, cellules) {
  const restantes = carnet.cells.filter(({ cell_type: genre }) => genre === "code");
  for (const { origine, code } of cellules) {
    const place = restantes.findIndex(({ source }) => (
      source.endsWith(origine) && /^(#.*\n)*$/.test(source.slice(0, source.length - origine.length))
    ));
    const trouvee = restantes.splice(0, place + 1).pop();
    if (code === origine) continue;
    if (!trouvee) throw new Error("Le livre a changé depuis l’ouverture de la page : rechargez-la.");
    trouvee.source = code;
    delete trouvee.metadata.jupyter?.source_hidden;
    delete trouvee.metadata.cellView;
  }
  // Dans du texte, pour que le carnet s'exécute encore d'un bout à l'autre.
  for (const [rang, [, { code }]] of reliquats().entries()) {
    const source = `Votre code, qui n’a plus de cellule dans cette page :\n\n${code.replace(/^/gm, "    ")}`;
    carnet.cells.push({ cell_type: "markdown", id: `reliquat-${rang}`, metadata: {}, source });
  }
  return carnet;
}

async function telecharger(cellules) {
  const carnet = await Carnet.lire().catch(({ name, cause }) => {
    throw new Error(expliquer(Carnet.lien().href, cause ?? (name === "SyntaxError" ? 200 : 0)));
  });
  Carnet.enregistrer(remplir(carnet, cellules));
}

export function offrirLeCarnet(cellules) {
  offre.hidden = cellules.every(({ code, origine }) => code === origine) && !reliquats().length;
  if (typeof Carnet === "undefined" || !Carnet.lien() || offre.isConnected) return;
  [...document.querySelectorAll("section:has(> h1)")].pop()?.append(offre);
  bouton.onclick = () => {
    etat.textContent = "";
    telecharger(cellules).catch(({ message }) => {
      etat.textContent = message;
    });
  };
}
