// Le service worker : sert les fichiers d'une seule édition, et garde ceux qui passent par lui.
// Chacun est rangé sous sa somme, si bien qu'un fichier inchangé ressert d'une édition à l'autre.
//
// L'état tient en trois champs. `servie` est l'édition de la dernière page ouverte ; `entiere`, la
// dernière à laquelle rien ne manque, qui sert hors ligne ; `tout` dit que le lecteur veut tout.
const RACINE = new URL(".", location).href;
const PATIENCE = 3000; // passé ce délai, en millisecondes, le site passe pour injoignable
const EDITION_CHANGEE = 409;
const cle = (nom) => `${RACINE}_garde/${nom}`;
const adresseDe = (chemin) => RACINE + chemin.split("/").map(encodeURIComponent).join("/");
let coffre, etat, ouverture;

const ouvrir = () => ouverture ??= (async () => {
  coffre = await caches.open(`livre:${RACINE}`);
  etat = await (await coffre.match(cle("etat")))?.json() ?? {};
})();

async function noter(nouveau) {
  Object.assign(etat, nouveau);
  await coffre.put(cle("etat"), new Response(JSON.stringify(etat)));
}

// L'édition en ligne ; null si le site n'est plus un livre à garder. Échoue s'il est injoignable.
async function publiee() {
  const signal = etat.entiere && AbortSignal.timeout(PATIENCE);
  const reponse = await fetch(`${RACINE}edition.json`, { cache: "no-cache", redirect: "manual", signal });
  if (reponse.status >= 500) throw new Error(reponse.statusText);
  if (!reponse.ok || /no-store/.test(reponse.headers.get("Cache-Control"))) return null;
  const texte = await reponse.text();
  return texte.startsWith('{"nom"') ? JSON.parse(texte) : null;
}

async function actualiser() {
  const servie = await publiee().catch(() => etat.entiere ?? etat.servie);
  if (servie === null) await registration.unregister();
  if (servie?.nom !== etat.servie?.nom) await noter({ servie });
}

async function sommer(contenu) {
  const octets = new Uint8Array(await crypto.subtle.digest("SHA-256", contenu));
  return Array.from(octets, (octet) => octet.toString(16).padStart(2, "0")).join("");
}

// Le fichier est transmis à mesure qu'il arrive, mais ne s'achève qu'une fois sa somme contrôlée.
async function chercher(edition, chemin, mode) {
  const [somme] = edition.fichiers[chemin];
  const garde = await coffre.match(cle(somme));
  if (garde) return garde;
  const reponse = await fetch(adresseDe(chemin), { cache: "no-cache" });
  if (!reponse.ok) return reponse;
  const headers = { "Content-Type": reponse.headers.get("Content-Type") ?? "" };
  // L'hébergeur peut envoyer encore le fichier d'avant. Une page, elle, retrouvera ses scripts.
  const ancienne = mode !== "navigate" && etat.entiere?.fichiers[chemin]?.[0];
  const morceaux = [];
  const controle = new TransformStream({
    transform(morceau, suite) {
      morceaux.push(morceau);
      suite.enqueue(morceau);
    },
    async flush() {
      const contenu = await new Blob(morceaux.splice(0)).arrayBuffer();
      const recue = (await sommer(contenu)).slice(0, somme.length);
      if (recue === somme) {
        // Faute de place, il manquera à l'inventaire.
        await coffre.put(cle(somme), new Response(contenu, { headers })).catch(() => {});
      } else if (recue === ancienne || (await publiee())?.nom !== edition.nom) {
        throw new Error("autre édition");
      }
      // Sinon, c'est l'hébergeur qui retouche ses fichiers : ils passent, sans être gardés.
    },
  });
  return new Response(reponse.body.pipeThrough(controle), { headers });
}

// Ce qui répond à cette requête ; rien si elle ne regarde pas le livre.
async function aiguiller({ url, mode }) {
  await ouvrir();
  if (mode === "navigate") await actualiser();
  if (!etat.servie) return null;
  const version = new URL(url).searchParams.get("v");
  const demande = decodeURIComponent(url.slice(RACINE.length).replace(/[?#].*/, ""));
  const editions = mode === "navigate" ? [etat.servie] : [etat.servie, etat.entiere ?? etat.servie];
  let perimee = false;
  for (const edition of editions) {
    const chemin = ["", ".html", "index.html"].map((fin) => demande + fin)
      .find((nom) => Object.hasOwn(edition.fichiers, nom));
    if (!chemin) continue;
    perimee = mode !== "navigate" && version !== null && !edition.versions.includes(version);
    if (!perimee) return chercher(edition, chemin, mode);
  }
  return perimee ? new Response(null, { status: EDITION_CHANGEE }) : null;
}

// Ce qui manque à l'édition servie : l'adresse, la taille, et s'il le faut pour lire hors ligne.
// Dès qu'il ne faut plus rien, elle remplace l'ancienne.
async function inventaire() {
  const { servie, entiere, tout } = etat;
  const gardes = new Set((await coffre.keys()).map(({ url }) => url.split("/").pop()));
  const role = (chemin) => chemin.replace(/\.\w+\.bin$/, "");
  const anciens = Object.entries(entiere?.fichiers ?? {});
  const employes = new Set(anciens.filter(([, [somme]]) => gardes.has(somme)).map(([c]) => role(c)));
  const manquants = Object.entries(servie.fichiers)
    .filter(([, [somme]]) => !gardes.has(somme))
    .map(([c, [, taille, lourd]]) => [adresseDe(c), taille, tout || !lourd || employes.has(role(c))]);
  if (servie.nom !== entiere?.nom && !manquants.some(([, , requis]) => requis)) {
    await noter({ entiere: servie });
    for (const [somme] of [["etat"], ...Object.values(servie.fichiers)]) gardes.delete(somme);
    await Promise.all([...gardes].map((somme) => coffre.delete(cle(somme))));
  }
  return manquants;
}

async function repondre({ tout, relayee }) {
  await ouvrir();
  if (!relayee) await Promise.all([actualiser(), clients.claim()]);
  if (tout) await noter({ tout });
  return etat.servie ? inventaire() : null;
}

oninstall = () => skipWaiting();
onmessage = (evenement) => evenement.waitUntil(
  repondre(evenement.data).catch(() => null).then((fait) => evenement.ports[0].postMessage(fait)),
);
onfetch = (evenement) => {
  const { request: requete } = evenement;
  if (requete.method !== "GET" || !requete.url.startsWith(RACINE)) return;
  // Quoi qu'il arrive au stockage, le site se lit comme sans relais.
  evenement.respondWith(aiguiller(requete).catch(() => null).then((r) => r ?? fetch(requete)));
};
