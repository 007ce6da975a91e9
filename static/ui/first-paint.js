// A classic script in the head, so that the right theme is there before anything is painted.
{
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "dark" : "light";
  root.toggleAttribute("data-embed", new URLSearchParams(location.search).has("embed"));
  try {
    root.dataset.theme = JSON.parse(localStorage.getItem("neuroplane:theme") ?? "null") ?? root.dataset.theme;
  } catch {
    // Storage is forbidden here, so the system's theme stands.
  }
}
