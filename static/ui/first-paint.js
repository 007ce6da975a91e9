// A classic script in the head, for what must be settled before anything is painted.
{
  const root = document.documentElement;
  // All the page's modules have run by this event. Until then the styles hold its controls back.
  root.toggleAttribute("data-starting", true);
  document.addEventListener("DOMContentLoaded", () => root.removeAttribute("data-starting"));
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "dark" : "light";
  root.toggleAttribute("data-embed", new URLSearchParams(location.search).has("embed"));
  try {
    root.dataset.theme = JSON.parse(localStorage.getItem("neuroplane:theme") ?? "null") ?? root.dataset.theme;
  } catch {
    // Storage is forbidden here, so the system's theme stands.
  }
}
