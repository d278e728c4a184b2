"""Why a mutant is not detected, in the classes of Vera-Pérez, Danglot, Monperrus and Baudry (Reneri, 2019)."""
