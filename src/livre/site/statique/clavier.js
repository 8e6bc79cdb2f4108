/* Rend au clavier ce que le thème réserve à la souris. */
"use strict";

/* Les deux tiroirs s'ouvrent par des étiquettes de cases cachées : on en fait des boutons. */
for (const [nom, tiroir] of [["__navigation", ".sidebar-drawer"], ["__toc", ".toc-drawer"]]) {
  const [coche, panneau] = [document.getElementById(nom), document.querySelector(tiroir)];
  const boutons = [...document.querySelectorAll(`label[for=${nom}]:not(.overlay)`)].map((icone) => {
    const bouton = document.createElement("button");
    bouton.className = `${icone.className} tiroir`;
    bouton.setAttribute("aria-label", coche.getAttribute("aria-label"));
    bouton.append(...icone.children);
    icone.replaceWith(bouton);
    bouton.onclick = () => {
      regler(!coche.checked);
      if (coche.checked) [...panneau.querySelectorAll("a")].find((a) => a.offsetParent).focus();
    };
    return bouton;
  });
  const regler = (ouvert) => {
    coche.checked = ouvert;
    for (const bouton of boutons) bouton.setAttribute("aria-expanded", ouvert);
  };
  regler(false);
  coche.onchange = () => regler(coche.checked);
  panneau.addEventListener("click", ({ target }) => target.closest("a") && regler(false));
  panneau.addEventListener("focusout", ({ relatedTarget: suivant }) => {
    if (suivant && !panneau.contains(suivant)) regler(false);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !coche.checked) return;
    regler(false);
    boutons.find((bouton) => bouton.offsetParent)?.focus();
  });
}

/* Ce qui déborde malgré tout, à fort grossissement, doit pouvoir défiler avec les flèches. */
{
  const observateur = new ResizeObserver((cadres) => {
    for (const { target: cadre } of cadres) {
      if (cadre.scrollWidth > cadre.clientWidth) cadre.tabIndex = 0;
      else cadre.removeAttribute("tabindex");
    }
  });
  for (const cadre of document.querySelectorAll(".table-wrapper")) observateur.observe(cadre);
}
