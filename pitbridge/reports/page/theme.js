const THEME_KEY = "pitbridge-theme";

function switchTheme() {
  const root = document.documentElement;
  const current = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = current === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, root.dataset.theme));
}

// A browser may refuse storage to a page that it opened from disk, or in a sandbox.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const keptTheme = withStorage((storage) => storage.getItem(THEME_KEY));
if (keptTheme) document.documentElement.dataset.theme = keptTheme;
document.getElementById("theme").addEventListener("click", switchTheme);
