"""Les couleurs du livre : l'encre pour le réseau, la brique pour le coût."""

ENCRE = "#1f3560"
BRIQUE = "#a53d26"
TEXTE = "#22252c"
GRIS = "#5f6673"
FILET = "#d8d4cb"
PAPIER = "#fffefb"

SOMBRES = {
    ENCRE: "#a9c3f2",
    BRIQUE: "#f29a80",
    TEXTE: "#e4e2dc",
    GRIS: "#a3aab8",
    FILET: "#3b414c",
    PAPIER: "#16191f",
}
